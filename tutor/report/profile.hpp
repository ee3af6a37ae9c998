// What a GPU would do with each launch of a program, as plain data. docs/profile.md has the model.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace tutor {

using Count = std::uint64_t;

constexpr int warp_size = 32;
constexpr int sector_bytes = 32;  // Global memory moves in sectors.
constexpr int bank_count = 32;    // Local memory gives one word from each bank in a pass.
constexpr int bank_bytes = 4;

// The GPU that a launch is set against: an H100.
namespace gpu {
constexpr int multiprocessors = 132;
constexpr int warps = 64;  // That one multiprocessor holds at once, as are the next two.
constexpr int groups = 32;
constexpr int local_bytes = 228 * 1024;
constexpr int group_overhead_bytes = 1024;    // Of local memory, which the system takes.
constexpr int group_local_bytes = 48 * 1024;  // The most that its OpenCL driver gives a group.
constexpr int group_items = 1024;
constexpr double operations_per_byte = 20;  // 67 TFLOP/s over 3.35 TB/s: the roofline's corner.
}  // namespace gpu

enum class AccessType {
  global_load,
  global_store,
  local_load,
  local_store,
  constant_load,
  global_atomic,
  local_atomic
};

struct AccessKind {
  AccessType access;
  const char* name;
  const char* unit;  // What a request of this kind costs.
};

constexpr std::array<AccessKind, 7> access_kinds = {
    {{AccessType::global_load, "global_load", "sectors"},
     {AccessType::global_store, "global_store", "sectors"},
     {AccessType::local_load, "local_load", "passes"},
     {AccessType::local_store, "local_store", "passes"},
     {AccessType::constant_load, "constant_load", "passes"},
     {AccessType::global_atomic, "global_atomic", "rounds"},
     {AccessType::local_atomic, "local_atomic", "rounds"}}};

constexpr const AccessKind& kind_of(AccessType access) {
  return access_kinds[static_cast<size_t>(access)];
}
constexpr bool costs_sectors(AccessType access) {
  return access == AccessType::global_load || access == AccessType::global_store;
}
constexpr bool uses_banks(AccessType access) {
  return access == AccessType::local_load || access == AccessType::local_store;
}
constexpr bool is_atomic(AccessType access) {
  return access == AccessType::global_atomic || access == AccessType::local_atomic;
}

// A request is one warp's execution of one load, store or atomic.
struct Traffic {
  Count requests = 0;
  Count bytes = 0;   // What the lanes asked for, repeats included.
  Count units = 0;   // Sectors, passes or rounds.
  Count fewest = 0;  // The units that the same requests would take at best.
  Count wasted = 0;  // Of the units beyond the fewest, those that no cache makes harmless.

  auto fields() { return std::tie(requests, bytes, units, fewest, wasted); }
};

struct Counts {
  std::array<Traffic, access_kinds.size()> traffic = {};
  Count bytes_moved = 0;        // Whole sectors, without those that a warp finds in the cache.
  Count atomic_collisions = 0;  // Lanes whose address a lower lane of the request has too.
  Count image_requests = 0;     // Counted, but not modelled.
  Count barriers = 0;           // Once for each warp.
  Count warp_instructions = 0;
  Count lane_instructions = 0;  // The same, once for each lane that took part.
  Count operations = 0;  // Each lane's floating-point arithmetic, and integer arithmetic on data.
  // The cache lines of 128 bytes that global requests touch. A request takes a turn for each.
  Count load_cache_lines = 0;
  Count store_cache_lines = 0;
  // Of the global bytes loaded, those of a request that repeats one in the same turn of a loop.
  // A GPU's compiler leaves these out more often than Oclgrind's.
  Count needless_load_bytes = 0;
  // Of the warp's instructions, those that pow, a division and the like take beyond one.
  Count function_instructions = 0;
  // To a private array that cannot be kept in registers. The sectors are an upper limit.
  Count private_requests = 0, private_sectors = 0;

  auto fields() {
    return std::tie(traffic, bytes_moved, atomic_collisions, image_requests, barriers,
                    warp_instructions, lane_instructions, operations, load_cache_lines,
                    store_cache_lines, needless_load_bytes, function_instructions, private_requests,
                    private_sectors);
  }

  Traffic& operator[](AccessType access) { return traffic[static_cast<size_t>(access)]; }
  const Traffic& operator[](AccessType access) const {
    return traffic[static_cast<size_t>(access)];
  }

  double active_lanes() const {
    return warp_instructions == 0 ? 1.0 : 1.0 * lane_instructions / warp_size / warp_instructions;
  }
};

// Calls visit(name, count...) with each count of all the Counts given. The names are JSON's.
template <class Visit, class... Several>
void each_count(Visit visit, Several&... counts) {
  for (const AccessKind& kind : access_kinds) {
    const std::string prefix = std::string(kind.name) + "_";
    visit(prefix + "requests", counts[kind.access].requests...);
    visit(prefix + "bytes", counts[kind.access].bytes...);
    visit(prefix + kind.unit, counts[kind.access].units...);
    visit(prefix + "fewest_" + kind.unit, counts[kind.access].fewest...);
    visit(prefix + "wasted_" + kind.unit, counts[kind.access].wasted...);
  }
  visit("bytes_moved", counts.bytes_moved...);
  visit("atomic_collisions", counts.atomic_collisions...);
  visit("image_requests", counts.image_requests...);
  visit("barriers", counts.barriers...);
  visit("warp_instructions", counts.warp_instructions...);
  visit("lane_instructions", counts.lane_instructions...);
  visit("operations", counts.operations...);
  visit("load_cache_lines", counts.load_cache_lines...);
  visit("store_cache_lines", counts.store_cache_lines...);
  visit("needless_load_bytes", counts.needless_load_bytes...);
  visit("function_instructions", counts.function_instructions...);
  visit("private_requests", counts.private_requests...);
  visit("private_sectors", counts.private_sectors...);
}

// One request, lane by lane.
struct WarpRequest {
  static constexpr Count idle = ~Count{0};

  AccessType access = AccessType::global_load;
  int width = 0;                                // The bytes that each lane moves: 1 to 16.
  std::array<Count, warp_size> addresses = {};  // In bytes, or `idle`.
  bool is_merged = false;  // An atomic whose lanes on one word are served as one.

  auto fields() { return std::tie(access, width, addresses, is_merged); }
};

// A pass through local memory moves 128 bytes, so 8-byte accesses are served by half warps and
// 16-byte ones by quarters. Twice as many lanes load together if they go in pairs to one address.
inline int lanes_served_together(const WarpRequest& request) {
  const auto in_pairs = [&](int distance) {
    for (int lane = 0; lane < warp_size; ++lane) {
      const Count own = request.addresses[lane];
      const Count other = request.addresses[lane ^ distance];
      if (own != other && own != WarpRequest::idle && other != WarpRequest::idle) {
        return false;
      }
    }
    return true;
  };
  if (request.width <= bank_bytes) {
    return warp_size;
  }
  const bool doubled = request.access == AccessType::local_load && (in_pairs(1) || in_pairs(2));
  return (doubled ? 2 : 1) * bank_count * bank_bytes / request.width;
}

// Each lane of an atomic waits in a queue: for its bank of local memory, or its word of global.
// A lane that is merged with an earlier one is in none.
inline std::map<Count, std::vector<int>> atomic_queues(const WarpRequest& request) {
  std::map<Count, std::vector<int>> queues;
  const auto* const first = request.addresses.begin();
  for (int lane = 0; lane < warp_size; ++lane) {
    const Count address = request.addresses[lane];
    const bool is_merged = request.is_merged && std::count(first, first + lane, address) != 0;
    if (address != WarpRequest::idle && !is_merged) {
      const bool is_local = request.access == AccessType::local_atomic;
      queues[is_local ? address / bank_bytes % bank_count : address].push_back(lane);
    }
  }
  return queues;
}

// The banks work side by side, and so do the words of one sector. Sectors take turns.
inline int atomic_rounds(const WarpRequest& request) {
  std::map<Count, int> longest;
  for (const auto& [place, lanes] : atomic_queues(request)) {
    int& queue = longest[request.access == AccessType::local_atomic ? 0 : place / sector_bytes];
    queue = std::max(queue, static_cast<int>(lanes.size()));
  }
  int rounds = 0;
  for (const auto& [sector, queue] : longest) {
    rounds += queue;
  }
  return rounds;
}

struct LineProfile {
  std::string file;
  int line = 0;
  Counts counts;
  std::vector<WarpRequest> examples;  // The costliest request of each kind.

  auto fields() { return std::tie(file, line, counts, examples); }
};

using Extent = std::array<Count, 3>;

constexpr Count volume(const Extent& extent) {
  return extent[0] * extent[1] * extent[2];
}

struct LaunchProfile {
  std::string kernel;
  Extent global_size = {1, 1, 1};
  Extent local_size = {1, 1, 1};
  Count local_bytes = 0;     // Of each work-group.
  Count items_run = 0;       // The work-items simulated. Every count is scaled to all of them.
  Count bytes_needed = 0;    // Global bytes read and global bytes written, each counted once.
  Count bytes_read = 0;      // The first of those two.
  Count atomic_targets = 0;  // The words of global memory that atomics went to.
  bool cut_short = false;    // Work-items ran so long that they were stopped: counts are too low.
  bool abandoned = false;    // The simulator gave up.
  std::string fault;         // The simulator's first complaint, such as a read out of bounds.
  std::vector<LineProfile> lines;
  Count working_warps = 0;  // Those that load or store global memory.

  auto fields() {
    return std::tie(kernel, global_size, local_size, local_bytes, items_run, bytes_needed,
                    bytes_read, atomic_targets, cut_short, abandoned, fault, lines, working_warps);
  }

  Count items() const { return volume(global_size); }
  Count groups() const { return (items() + volume(local_size) - 1) / volume(local_size); }
  Count warps_per_group() const { return (volume(local_size) + warp_size - 1) / warp_size; }
  Count warps() const { return groups() * warps_per_group(); }
  double lanes_present() const { return 1.0 * volume(local_size) / warp_size / warps_per_group(); }
  bool sampled() const { return cut_short || items_run < items(); }

  Counts total() const {
    Counts sum;
    for (const LineProfile& line : lines) {
      each_count([](const std::string&, Count& all, Count one) { all += one; }, sum, line.counts);
    }
    return sum;
  }
};

struct Profile {
  std::vector<LaunchProfile> launches;       // In the order in which they ran.
  std::map<std::string, std::string> files;  // The text of each file that a line names.
  bool is_optimised = true;
};

}  // namespace tutor
