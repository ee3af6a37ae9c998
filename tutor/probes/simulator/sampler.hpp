// Chooses which work-items of a launch are simulated. It counts instructions and never reads the
// clock, so every machine makes the same choice.
#pragma once

#include <set>

#include "tutor/probes/simulator/oclgrind.hpp"
#include "tutor/report/profile.hpp"

namespace tutor::simulator {

// In instructions.
struct Budget {
  Count whole = 0;      // A launch up to this long runs whole.
  Count sample = 0;     // A longer one gets this many.
  Count group = 0;      // Once a group has had this many, its work-items are stopped
  Count late_item = 0;  // as soon as each has had this many.
  Count item = 0;       // No work-item gets more.
  // Most mistakes show at a corner of the range, or between neighbours. Counts need an even spread.
  bool corners_first = false;
};

class Sampler {
 public:
  // Takes over the launch's list of work-groups. Those that look at each other run in order, and
  // any corners only after that.
  Sampler(const oclgrind::KernelInvocation& launch, const Budget& budget);

  // Looks whether the group has had its share. The lanes of a warp must share one fate.
  void review_group() { group_is_spent_ = spent_in_group_ > budget_.group; }
  // Counts what a work-item has run. Returns whether it has had its share, and is now stopped.
  bool count(const oclgrind::WorkItem& item, Count instructions);
  // Whether the work-item is left out of the sample. It must then be ended.
  bool skips(size_t item_index) const { return group_is_spent_ && by_item_[item_index] == 0; }
  // Past a barrier, the others would use what stopped work-items have left undone.
  void pass_barrier() { group_is_over_ = group_is_cut_; }
  // Adds another group to the launch, unless the sample is large enough.
  void end_group(bool is_last);

  Count spent() const { return spent_; }
  Count items_run() const { return items_run_; }
  Count groups_run() const { return groups_run_; }
  Count groups() const { return groups_; }
  bool cut_short() const { return cut_short_; }

 private:
  void add_group(Count index);
  void add_next_group();
  void add_corners(Count first);

  const oclgrind::KernelInvocation& launch_;
  Budget budget_;
  Count groups_ = 0, stride_ = 1, next_group_ = 0;
  std::set<Count> corners_;
  Count groups_run_ = 0, items_run_ = 0;
  Count spent_ = 0, spent_in_group_ = 0;
  std::vector<Count> by_item_;
  bool group_is_spent_ = false, group_is_cut_ = false, group_is_over_ = false;
  bool is_in_order_ = false, cut_short_ = false;
};

// Within its work-group.
inline size_t index_of(const oclgrind::WorkItem& item) {
  const oclgrind::Size3 id = item.getLocalID();
  const oclgrind::Size3 size = item.getWorkGroup()->getGroupSize();
  return id.x + size.x * (id.y + size.y * id.z);
}

inline Count volume(const oclgrind::Size3& size) {
  return size.x * size.y * size.z;
}

}  // namespace tutor::simulator
