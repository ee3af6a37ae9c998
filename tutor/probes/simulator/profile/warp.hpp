// Oclgrind runs work-items one after another. This keeps what each lane of a warp did up to its
// next barrier, and then plays the 32 lanes back in step.
#pragma once

#include "tutor/probes/simulator/profile/local_savings.hpp"
#include "tutor/probes/simulator/profile/tally.hpp"

namespace tutor::simulator {

struct LaneAccess {
  const AccessSite* site;
  Count address;
  std::uint32_t size;
  AccessType access;
  bool in_declared_array;  // A __local array whose place the compiler knows, unlike an argument's.
};

class Warp {
 public:
  // The accesses of a stretch come before its end.
  void add_access(int lane, LaneAccess access);
  void end_stretch(int lane, const Stretch& stretch, int call_depth);

  // Leaves it empty, for the next warp.
  void play_back(Tally& tally);

 private:
  struct Step {
    const Stretch* stretch;
    std::uint32_t accesses_end;
    int position;  // The lanes with the lowest run first.
    bool goes_round;
  };
  struct Lane {
    std::vector<Step> steps;
    std::vector<LaneAccess> accesses;
    size_t played = 0;

    size_t accesses_before(size_t step) const {
      return step == 0 ? 0 : steps[step - 1].accesses_end;
    }
  };

  std::vector<int> hindmost_lanes() const;
  void play_step(const std::vector<int>& active, Tally& tally);

  std::array<Lane, warp_size> lanes_;
  Registers registers_;
};

}  // namespace tutor::simulator
