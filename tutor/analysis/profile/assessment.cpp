#include <algorithm>

#include "tutor/analysis/profile/costs.hpp"
#include "tutor/analysis/profile/line_advice.hpp"
#include "tutor/analysis/profile/profile.hpp"
#include "tutor/report/profile_text.hpp"

namespace tutor {
namespace {

// With fewer warps for each multiprocessor, it has none to run while the others wait for memory.
constexpr Count busy_warps = 8;
constexpr double least_share = 0.02;
constexpr double serious_share = 0.15;

template <class Measure>
size_t line_with_most(const LaunchProfile& launch, Measure measure) {
  return std::max_element(launch.lines.begin(), launch.lines.end(),
                          [&](const LineProfile& a, const LineProfile& b) {
                            return measure(a.counts) < measure(b.counts);
                          }) -
         launch.lines.begin();
}

double idle_instructions(const Counts& counts) {
  return counts.warp_instructions * (1 - counts.active_lanes());
}

// A stencil that shares some of its loads stays under four for each value.
std::optional<Advice> find_repeated_loads(const LaunchProfile& launch, const Assessment& all) {
  const Traffic& loads = all.total[AccessType::global_load];
  const double loaded =
      std::min(loads.bytes - all.total.needless_load_bytes, loads.fewest * sector_bytes);
  if (launch.bytes_read == 0 || loaded <= 4.0 * launch.bytes_read ||
      all.operations_per_byte >= gpu::operations_per_byte) {
    return std::nullopt;
  }
  const double moved_again = (1.0 * all.total.bytes_moved - launch.bytes_needed) / sector_bytes -
                             loads.wasted - all.total[AccessType::global_store].wasted;
  const double waste = moved_sector_cost * std::max(moved_again, 0.0) +
                       cached_sector_cost * (loaded - launch.bytes_read) / sector_bytes;
  // A kernel that has a tile already may have no room for a larger one.
  const bool has_tile = all.total[AccessType::local_store].bytes >= loads.bytes / 2;
  return Advice{
      Waste::repeated_loads,
      line_with_most(launch,
                     [](const Counts& counts) { return counts[AccessType::global_load].bytes; }),
      std::nullopt,
      has_tile ? std::min(waste / all.cost, serious_share / 2) : waste / all.cost,
      cat("The launch loads each byte that it needs ", figure(loaded / launch.bytes_read),
          " times."),
      has_tile ? "A larger tile would share each load among more results."
               : "Load a value once and use it for several results: keep it in a private variable, "
                 "or share a tile in __local memory."};
}

// Lanes of different warps collide too. A kernel with local memory has combined what it could.
std::optional<Advice> find_crowded_atomics(const LaunchProfile& launch, const Assessment& all) {
  const Count updates = all.total[AccessType::global_atomic].bytes / 4;
  if (launch.local_bytes != 0 || launch.atomic_targets == 0 || updates < launch.items() ||
      updates < 100 * launch.atomic_targets) {
    return std::nullopt;
  }
  const size_t line = line_with_most(
      launch, [](const Counts& counts) { return counts[AccessType::global_atomic].bytes; });
  return Advice{
      Waste::crowded_atomics,
      line,
      AccessType::global_atomic,
      all.costs[line] / all.cost,
      cat(grouped(updates), " atomics queue for ", count_of(launch.atomic_targets, "word"),
          " of global memory."),
      "Combine each work-group's share in __local memory, and update global memory once."};
}

// They matter only where arithmetic sets the limit, and they are most of it.
std::optional<Advice> find_slow_functions(const LaunchProfile& launch, const Assessment& all) {
  const size_t line =
      line_with_most(launch, [](const Counts& counts) { return counts.function_instructions; });
  const Count instructions = launch.lines[line].counts.function_instructions;
  if (all.operations_per_byte < gpu::operations_per_byte ||
      2 * instructions < all.total.warp_instructions) {
    return std::nullopt;
  }
  return Advice{Waste::slow_functions,
                line,
                std::nullopt,
                instruction_cost * instructions / all.cost,
                cat("The divisions and functions of this line are ",
                    percent(1.0 * instructions / all.total.warp_instructions),
                    " of the kernel's instructions."),
                "pow takes as long as 68 multiplications, and log, sin or cos as 21. Write a small "
                "power as a product, or with rsqrt, and divide once where you can multiply after "
                "that. A native_ function is quicker, and less exact."};
}

std::optional<Advice> find_private_array(const LaunchProfile& launch, const Assessment& all) {
  if (all.total.private_requests == 0) {
    return std::nullopt;
  }
  return Advice{
      Waste::private_array,
      line_with_most(launch,
                     [](const Counts& counts) {
                       return std::pair(
                           counts.private_sectors / std::max<Count>(counts.private_requests, 1),
                           counts.private_sectors);
                     }),
      std::nullopt,
      cached_sector_cost * all.total.private_sectors / all.cost,
      "This private array is too large for registers, or lanes index it differently, so a GPU "
      "keeps it in global memory.",
      "Make it small, with indices that the compiler can work out, or share one in __local "
      "memory among the work-group."};
}

std::optional<Advice> find_idle_lanes(const LaunchProfile& launch, const Assessment& all) {
  const Count items = volume(launch.local_size);
  const double present = launch.lanes_present();
  const size_t line = line_with_most(launch, idle_instructions);
  if (present <= 0.8) {
    return Advice{Waste::partial_warps,
                  line_with_most(launch, cost_of),
                  std::nullopt,
                  1 - present,
                  cat("A work-group of ", items, " leaves ", percent(1 - present),
                      " of its warps' lanes empty."),
                  "Make the work-group's size a multiple of 32, such as 128 or 256, and round the "
                  "global size up to it."};
  }
  if (all.total.active_lanes() > 0.8 * present) {
    return std::nullopt;
  }
  return Advice{Waste::idle_lanes,
                line,
                std::nullopt,
                instruction_cost * idle_instructions(all.total) / all.cost,
                cat("Only ", percent(launch.lines[line].counts.active_lanes()),
                    " of a warp's lanes work on this line, while the others wait."),
                "Let the 32 neighbours of a warp take the same branches and loop equally long, so "
                "that whole warps work or rest."};
}

// A small launch is over at once. One that is also long would have gained from more warps.
std::optional<Advice> find_few_groups(const LaunchProfile& launch, const Assessment& all) {
  constexpr Count long_chain = 512;
  const Count enough = gpu::multiprocessors * busy_warps;
  const Count requests =
      all.total[AccessType::global_load].requests + all.total[AccessType::global_store].requests;
  const Count warps = launch.working_warps;
  if (warps == 0 || warps >= enough || requests <= long_chain * warps) {
    return std::nullopt;
  }
  return Advice{Waste::few_groups,
                line_with_most(launch, cost_of),
                std::nullopt,
                1 - 1.0 * warps / enough,
                cat("Only ", count_of(warps, "warp"),
                    warps == 1 ? " does all the work, with " : " do all the work, each with ",
                    grouped(requests / warps), " requests in a row, so most of the GPU idles."),
                "Share each work-item's loop among many work-items, and combine their parts."};
}

std::optional<Advice> find_low_occupancy(const LaunchProfile& launch, const Assessment& all) {
  const Count resident = all.resident_groups * launch.warps_per_group();
  if (resident >= 2 * busy_warps) {
    return std::nullopt;
  }
  return Advice{Waste::low_occupancy,
                line_with_most(launch, cost_of),
                std::nullopt,
                0.5 - 0.25 * resident / busy_warps,
                cat("With ", bytes_text(launch.local_bytes),
                    " of local memory for each work-group, a multiprocessor holds only ", resident,
                    " of its ", gpu::warps, " warps."),
                "Use a smaller tile, or share it among more work-items."};
}

}  // namespace

Assessment assess(const LaunchProfile& launch) {
  Assessment all = {launch.total()};
  for (const LineProfile& line : launch.lines) {
    all.cost += all.costs.emplace_back(cost_of(line.counts));
  }
  all.operations_per_byte = 1.0 * all.total.operations / std::max<Count>(all.total.bytes_moved, 1);
  all.resident_groups =
      std::min<Count>({gpu::groups, gpu::warps / launch.warps_per_group(),
                       gpu::local_bytes / (launch.local_bytes + gpu::group_overhead_bytes)});
  all.occupancy = 1.0 * all.resident_groups * launch.warps_per_group() / gpu::warps;
  all.fills_gpu = launch.groups() >= gpu::multiprocessors &&
                  launch.warps() >= gpu::multiprocessors * busy_warps;
  if (all.cost == 0 || launch.warps() == 0) {
    return all;
  }

  all.advice = advise_on_lines(launch, all);
  for (const auto find :
       {find_repeated_loads, find_crowded_atomics, find_idle_lanes, find_few_groups,
        find_low_occupancy, find_slow_functions, find_private_array}) {
    if (std::optional<Advice> advice = find(launch, all)) {
      all.advice.push_back(std::move(*advice));
    }
  }
  std::map<Waste, double> shares;
  for (const Advice& advice : all.advice) {
    shares[advice.waste] += advice.share;
  }
  for (Advice& advice : all.advice) {
    advice.is_serious = shares[advice.waste] >= serious_share;
  }
  const auto is_trifle = [&](const Advice& advice) { return shares[advice.waste] < least_share; };
  all.advice.erase(std::remove_if(all.advice.begin(), all.advice.end(), is_trifle),
                   all.advice.end());
  std::stable_sort(all.advice.begin(), all.advice.end(), [](const Advice& a, const Advice& b) {
    return std::tie(a.is_serious, a.share) > std::tie(b.is_serious, b.share);
  });
  return all;
}

}  // namespace tutor
