// One measure for sectors, passes and instructions, by which lines and their waste are ranked.
#pragma once

#include "tutor/report/profile.hpp"

namespace tutor {

// In a cycle, a multiprocessor starts four instructions, makes one pass, or takes four sectors from
// its cache. A sector from memory takes it two and a half.
constexpr double instruction_cost = 1;
constexpr double pass_cost = 4;
constexpr double cached_sector_cost = 1;
constexpr double moved_sector_cost = 10;

// Of a sector, pass or round that is wasted.
constexpr double unit_cost(AccessType access) {
  return costs_sectors(access) || access == AccessType::global_atomic ? moved_sector_cost
                                                                      : pass_cost;
}

inline double cost_of(const Counts& counts) {
  double cost = instruction_cost * counts.warp_instructions +
                cached_sector_cost * counts.private_sectors +
                moved_sector_cost * counts.bytes_moved / sector_bytes;
  for (const AccessKind& kind : access_kinds) {
    cost += counts[kind.access].units *
            (costs_sectors(kind.access) ? cached_sector_cost : unit_cost(kind.access));
  }
  return cost;
}

}  // namespace tutor
