// Adds up one launch's requests and instructions, line by line.
#pragma once

#include <set>

#include "tutor/probes/simulator/oclgrind.hpp"
#include "tutor/probes/simulator/profile/code.hpp"
#include "tutor/probes/simulator/profile/request_cost.hpp"

namespace tutor::simulator {

// The bytes of global memory that have been touched.
class Footprint {
 public:
  void add(const Sector& sector);
  // With each buffer's share times `scale`, but no more than the buffer holds.
  Count bytes(double scale, const oclgrind::Memory& memory) const;

 private:
  static constexpr int page_sectors = 16;
  std::unordered_map<Count, std::array<std::uint32_t, page_sectors>> pages_;
};

class Tally {
 public:
  explicit Tally(const Code& code);

  void add_run(const Stretch& stretch, int lanes);
  void add_request(int line, const WarpRequest& request);
  // The warp goes round a loop.
  void end_turn() { loads_in_turn_.clear(); }
  // The warp has ended or waits at a barrier, and other warps take its place in the cache.
  void end_warp();

  // Fills in the launch's lines and its footprint, with every count times `scale`.
  void report(double scale, const oclgrind::Memory& memory, LaunchProfile& launch) const;

 private:
  struct Line {
    Counts counts;
    std::array<Count, access_kinds.size()> unused_bytes = {};
    std::array<std::pair<int, int>, access_kinds.size()> example_costs = {};
    std::array<WarpRequest, access_kinds.size()> examples = {};
  };
  struct CachedSector {
    Sector sector;
    AccessType access;
    Line* blamed;  // For the bytes that the warp never uses. May be null.
  };
  struct Runs {
    Count warps = 0;
    Count lanes = 0;
  };

  void move_sectors(Line& line, AccessType access, const RequestCost& cost);
  void evict_oldest();

  const Code& code_;
  std::vector<Line> lines_;
  std::vector<Runs> runs_;  // Of each stretch.
  std::deque<CachedSector> cache_;
  std::set<decltype(WarpRequest::addresses)> loads_in_turn_;
  std::map<AccessType, Footprint> footprints_;
};

}  // namespace tutor::simulator
