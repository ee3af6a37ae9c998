#include "tutor/probes/simulator/profile/request_cost.hpp"

#include <algorithm>
#include <bitset>

namespace tutor::simulator {
namespace {

constexpr int sectors_in_cache_line = 4;
// Lanes that lie 16 bytes apart, as after vload4, span this many lines if they are not aligned.
constexpr int most_compact_lines = 5;

using Addresses = std::vector<Count>;

Addresses sorted_addresses(const WarpRequest& request, int first_lane, int lanes) {
  Addresses addresses;
  addresses.reserve(lanes);
  std::remove_copy(&request.addresses[first_lane], &request.addresses[first_lane] + lanes,
                   std::back_inserter(addresses), WarpRequest::idle);
  std::sort(addresses.begin(), addresses.end());
  return addresses;
}

void find_sectors(const Addresses& addresses, int width, RequestCost& cost) {
  for (const Count address : addresses) {
    const Count number = address / sector_bytes;
    if (cost.sectors.empty() || cost.sectors.back().number != number) {
      cost.sectors.push_back({number, 0});
    }
    cost.sectors.back().bytes |= ((1U << width) - 1) << address % sector_bytes;
  }
  int bytes = 0;
  Count last_line = WarpRequest::idle;
  for (const Sector& sector : cost.sectors) {
    bytes += std::bitset<sector_bytes>(sector.bytes).count();
    cost.cache_lines += sector.number / sectors_in_cache_line != last_line;
    last_line = sector.number / sectors_in_cache_line;
  }
  cost.units = cost.sectors.size();
  cost.fewest = (bytes + sector_bytes - 1) / sector_bytes;
  cost.scattered = cost.cache_lines > most_compact_lines && cost.units > 2 * cost.fewest;
}

void find_passes(const WarpRequest& request, RequestCost& cost) {
  const int together = lanes_served_together(request);
  for (int first = 0; first < warp_size; first += together) {
    std::array<int, bank_count> words = {};
    Count last_word = WarpRequest::idle;
    // Wide accesses are aligned, so where their first words share a bank the others do too.
    for (const Count address : sorted_addresses(request, first, together)) {
      words[address / bank_bytes % bank_count] += address / bank_bytes != last_word;
      last_word = address / bank_bytes;
    }
    const int passes = *std::max_element(words.begin(), words.end());
    cost.units += passes;
    cost.fewest += passes > 0;
  }
}

}  // namespace

RequestCost cost_of(const WarpRequest& request) {
  const Addresses addresses = sorted_addresses(request, 0, warp_size);
  RequestCost cost;
  cost.lanes = addresses.size();
  for (auto at = addresses.begin(); at != addresses.end(); ++cost.addresses) {
    at = std::upper_bound(at, addresses.end(), *at);
  }
  if (costs_sectors(request.access) || request.access == AccessType::global_atomic) {
    find_sectors(addresses, request.width, cost);
  }
  if (uses_banks(request.access)) {
    find_passes(request, cost);
  } else if (is_atomic(request.access)) {
    cost.units = atomic_rounds(request);
    const int side_by_side = (cost.lanes * request.width + sector_bytes - 1) / sector_bytes;
    cost.fewest =
        request.access == AccessType::local_atomic ? 1 : std::min(side_by_side, cost.units);
  } else if (request.access == AccessType::constant_load) {
    cost.units = cost.addresses;  // Constant memory gives out one address at a time.
    cost.fewest = 1;
  }
  return cost;
}

}  // namespace tutor::simulator
