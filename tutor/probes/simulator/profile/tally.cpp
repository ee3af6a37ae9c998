#include "tutor/probes/simulator/profile/tally.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

namespace tutor::simulator {
namespace {

// One warp's share of a cache of 256 KiB that serves 64 warps.
constexpr size_t cached_sectors = 128;

int bytes_in(std::uint32_t sector) {
  return std::bitset<sector_bytes>(sector).count();
}

}  // namespace

void Footprint::add(const Sector& sector) {
  pages_[sector.number / page_sectors][sector.number % page_sectors] |= sector.bytes;
}

Count Footprint::bytes(double scale, const oclgrind::Memory& memory) const {
  std::map<size_t, Count> by_buffer;
  for (const auto& [number, page] : pages_) {
    const size_t address = number * page_sectors * sector_bytes;
    for (const std::uint32_t sector : page) {
      by_buffer[address - memory.extractOffset(address)] += bytes_in(sector);
    }
  }
  Count total = 0;
  for (const auto& [start, touched] : by_buffer) {
    if (memory.isAddressValid(start)) {
      total += std::min<Count>(std::llround(touched * scale), memory.getBuffer(start)->size);
    }
  }
  return total;
}

Tally::Tally(const Code& code)
    : code_(code), lines_(code.lines().size()), runs_(code.stretches().size()) {}

void Tally::add_run(const Stretch& stretch, int lanes) {
  ++runs_[stretch.index].warps;
  runs_[stretch.index].lanes += lanes;
}

void Tally::add_request(int line_index, const WarpRequest& request) {
  Line& line = lines_[line_index];
  const RequestCost cost = cost_of(request);
  Traffic& traffic = line.counts[request.access];
  ++traffic.requests;
  traffic.bytes += cost.lanes * request.width;
  traffic.units += cost.units;
  traffic.fewest += cost.fewest;
  if (cost.scattered || !costs_sectors(request.access)) {
    traffic.wasted += cost.units - cost.fewest;
  }
  if (is_atomic(request.access)) {
    line.counts.atomic_collisions += cost.lanes - cost.addresses;
  }
  if (request.access == AccessType::global_load) {
    line.counts.load_cache_lines += cost.cache_lines;
    const bool is_new = loads_in_turn_.insert(request.addresses).second;
    line.counts.needless_load_bytes += is_new ? 0 : cost.lanes * request.width;
  } else if (request.access == AccessType::global_store) {
    line.counts.store_cache_lines += cost.cache_lines;
  }
  move_sectors(line, request.access, cost);

  const auto kind = static_cast<size_t>(request.access);
  const std::pair<int, int> rank = {cost.units - cost.fewest, cost.lanes};
  if (rank > line.example_costs[kind]) {
    line.example_costs[kind] = rank;
    line.examples[kind] = request;
  }
}

// A compact request wastes only what the warp's next requests do not use either. One sector too
// many is where a row begins in the middle of one, which the neighbouring warp shares.
void Tally::move_sectors(Line& line, AccessType access, const RequestCost& cost) {
  const bool to_blame = costs_sectors(access) && cost.units > cost.fewest + 1;
  for (const Sector& sector : cost.sectors) {
    footprints_[access].add(sector);
    if (cost.scattered || is_atomic(access)) {
      line.counts.bytes_moved += sector_bytes;
      continue;
    }
    const auto cached = std::find_if(cache_.rbegin(), cache_.rend(), [&](const CachedSector& old) {
      return old.sector.number == sector.number && old.access == access;
    });
    if (cached != cache_.rend()) {
      cached->sector.bytes |= sector.bytes;
      continue;
    }
    line.counts.bytes_moved += sector_bytes;
    cache_.push_back({sector, access, to_blame ? &line : nullptr});
    if (cache_.size() > cached_sectors) {
      evict_oldest();
    }
  }
}

void Tally::evict_oldest() {
  const CachedSector& oldest = cache_.front();
  if (oldest.blamed != nullptr) {
    oldest.blamed->unused_bytes[static_cast<size_t>(oldest.access)] +=
        sector_bytes - bytes_in(oldest.sector.bytes);
  }
  cache_.pop_front();
}

void Tally::end_warp() {
  end_turn();
  while (!cache_.empty()) {
    evict_oldest();
  }
}

void Tally::report(double scale, const oclgrind::Memory& memory, LaunchProfile& launch) const {
  std::vector<LineProfile> all;
  for (size_t i = 0; i < lines_.size(); ++i) {
    all.push_back({code_.lines()[i].file, code_.lines()[i].line, lines_[i].counts});
    for (size_t kind = 0; kind < access_kinds.size(); ++kind) {
      Traffic& traffic = all.back().counts.traffic[kind];
      traffic.wasted = std::min(traffic.wasted + lines_[i].unused_bytes[kind] / sector_bytes,
                                traffic.units - traffic.fewest);
      if (traffic.requests != 0) {
        all.back().examples.push_back(lines_[i].examples[kind]);
      }
    }
  }
  for (const Stretch& stretch : code_.stretches()) {
    const Runs& runs = runs_[stretch.index];
    for (const auto& [line, work] : stretch.work) {
      Counts& counts = all[line].counts;
      counts.warp_instructions += runs.warps * work.instructions;
      counts.lane_instructions += runs.lanes * work.instructions;
      counts.operations += runs.lanes * work.operations;
      counts.barriers += runs.warps * work.barriers;
      counts.function_instructions += runs.warps * work.function_instructions;
      counts.private_requests += runs.warps * work.private_requests;
      counts.private_sectors += runs.warps * work.private_sectors;
      counts.image_requests += runs.warps * work.image_requests;
    }
  }

  for (LineProfile& line : all) {
    if (line.counts.warp_instructions != 0) {
      each_count([&](const std::string&, Count& count) { count = std::llround(count * scale); },
                 line.counts);
      launch.lines.push_back(std::move(line));
    }
  }
  std::sort(launch.lines.begin(), launch.lines.end(), [](const auto& a, const auto& b) {
    return std::tie(a.file, a.line) < std::tie(b.file, b.line);
  });
  for (const auto& [access, footprint] : footprints_) {
    const Count bytes = footprint.bytes(scale, memory);
    launch.bytes_needed += bytes;
    launch.bytes_read += access == AccessType::global_load ? bytes : 0;
    launch.atomic_targets += is_atomic(access) ? bytes / 4 : 0;
  }
}

}  // namespace tutor::simulator
