// Chooses which work-items of a launch are simulated. It counts instructions and never reads the
// clock, so every machine makes the same choice.
#pragma once

#include "tutor/probes/simulator/oclgrind.hpp"
#include "tutor/report/profile.hpp"

namespace tutor::simulator {

class Sampler {
 public:
  // Takes over the launch's list of work-groups. `spent` is what earlier launches of the kernel
  // have cost: the later launches of a long loop get a smaller sample.
  Sampler(const oclgrind::KernelInvocation& launch, Count spent);

  // A warp begins, or goes on after a barrier.
  void begin_warp();
  // Counts a stretch that a work-item has run, and ends the item if it has had its share.
  void count(const oclgrind::WorkItem& item, size_t item_index, int instructions);
  // Whether the warp is left out of the sample. Its work-items must then be ended.
  bool skips(size_t item_index) const { return group_is_spent_ && by_item_[item_index] == 0; }
  // Adds another group to the launch, unless the sample is large enough.
  void end_group(bool is_last);

  Count spent() const { return spent_; }
  Count items_run() const { return items_run_; }
  bool cut_short() const { return cut_short_; }

 private:
  void add_group();

  const oclgrind::KernelInvocation& launch_;
  Count groups_;
  Count stride_;
  Count next_group_;
  Count whole_;
  Count groups_run_ = 0;
  Count items_run_ = 0;
  Count spent_ = 0;
  Count spent_in_group_ = 0;
  std::vector<Count> by_item_;
  bool group_is_spent_ = false;
  bool cut_short_ = false;
};

}  // namespace tutor::simulator
