#include "tutor/probes/simulator/sampler.hpp"

#include <numeric>

#include "tutor/probes/simulator/internals.hpp"
#include "tutor/probes/simulator/messages.hpp"

namespace tutor::simulator {
namespace {

constexpr Count start_of_item = 20;  // Setting up a work-item takes as long as this.

// Steps of the golden ratio spread evenly, however few are taken, and reach every group in the end.
Count golden_stride(Count groups) {
  auto stride = static_cast<Count>(groups * 0.6180339887);
  while (std::gcd(stride, groups) != 1) {
    ++stride;
  }
  return stride;
}

}  // namespace

Sampler::Sampler(const oclgrind::KernelInvocation& launch, const Budget& budget)
    : launch_(launch),
      budget_(budget),
      groups_(volume(launch.getNumGroups())),
      by_item_(volume(launch.getLocalSize())) {
  const oclgrind::Size3 shape = launch.getNumGroups();
  groups_of(launch_).clear();
  if (groups_ == 0) {
    return;
  }
  // Out of order, a look-back would find nothing published, and fall back or wait for ever.
  if (looks_at_other_groups(*launch.getKernel())) {
    is_in_order_ = true;
    budget_.group = std::max(budget.group, budget.whole / 4);
    add_next_group();
    return;
  }
  if (!budget.corners_first) {
    stride_ = golden_stride(groups_);
    next_group_ = shape.x / 2 + shape.x * (shape.y / 2 + shape.y * (shape.z / 2));  // The middle.
    add_next_group();
    return;
  }
  add_corners(0);
}

// Those from group `first` on.
void Sampler::add_corners(Count first) {
  const Count width = launch_.getNumGroups().x;
  for (const Count corner : {Count{0}, Count{1}, width - 1, width, groups_ - width, groups_ - 1}) {
    if (corner >= first && corner < groups_ && corners_.insert(corner).second) {
      add_group(corner);
    }
  }
}

void Sampler::add_group(Count index) {
  groups_of(launch_).emplace_back(index, launch_.getNumGroups());
}

void Sampler::add_next_group() {
  while (corners_.count(next_group_) != 0) {
    ++next_group_;
  }
  add_group(next_group_);
  next_group_ = (next_group_ + stride_) % groups_;
}

bool Sampler::count(const oclgrind::WorkItem& item, Count instructions) {
  Count& own = by_item_[index_of(item)];
  if (own == 0) {
    ++items_run_;
    spent_ += start_of_item;
  }
  own += instructions;
  spent_in_group_ += instructions;
  spent_ += instructions;
  const Count allowed = group_is_over_ ? 0 : group_is_spent_ ? budget_.late_item : budget_.item;
  if (own <= allowed || item.getState() != oclgrind::WorkItem::READY) {
    return false;
  }
  cut_short_ = group_is_cut_ = true;
  end_work_item(item);
  return true;
}

void Sampler::end_group(bool is_last) {
  ++groups_run_;
  spent_in_group_ = 0;
  if (group_is_cut_ && budget_.corners_first) {
    budget_.group = 0;  // It cannot run whole any more, so the other corners get only a glance.
  }
  group_is_cut_ = group_is_over_ = false;
  std::fill(by_item_.begin(), by_item_.end(), 0);
  const bool fits_whole = !cut_short_ && 1.0 * spent_ / groups_run_ * groups_ <= budget_.whole;
  // The first group has nothing to look back at, and one that was stopped may not have published.
  const bool needs_second = is_in_order_ && groups_run_ == 1;
  const bool is_stuck = is_in_order_ && cut_short_;
  if (!is_last && !is_stuck && groups_run_ >= corners_.size() && groups_run_ < groups_ &&
      (fits_whole || needs_second || spent_ < budget_.sample)) {
    add_next_group();
  } else if (is_in_order_ && budget_.corners_first && corners_.empty()) {
    add_corners(groups_run_);
  }
}

}  // namespace tutor::simulator
