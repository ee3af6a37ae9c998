#include "tutor/probes/simulator/profile/sampler.hpp"

#include <numeric>

#include "tutor/probes/simulator/internals.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {
namespace {

// In instructions, of which Oclgrind runs a few million in a second.
constexpr Count whole_launch = 8'000'000;         // A launch up to this long is counted whole.
constexpr Count sample_share = 2;                 // A longer one gets this part of that.
constexpr Count whole_kernel = 2 * whole_launch;  // After this, a kernel's launches get
constexpr Count repeat_share = 32;                // this part of it.
constexpr Count longest_group = 2 * whole_launch;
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

Sampler::Sampler(const oclgrind::KernelInvocation& launch, Count spent)
    : launch_(launch), whole_(spent < whole_kernel ? whole_launch : whole_launch / repeat_share) {
  const oclgrind::Size3 groups = launch.getNumGroups();
  const oclgrind::Size3 size = launch.getLocalSize();
  groups_ = groups.x * groups.y * groups.z;
  stride_ = golden_stride(groups_);
  next_group_ =
      groups.x / 2 + groups.x * (groups.y / 2 + groups.y * (groups.z / 2));  // The middle.
  by_item_.resize(size.x * size.y * size.z);
  groups_of(launch_).clear();
  if (groups_ != 0) {
    add_group();
  }
}

void Sampler::add_group() {
  groups_of(launch_).emplace_back(next_group_, launch_.getNumGroups());
  next_group_ = (next_group_ + stride_) % groups_;
}

// A warp's lanes share one fate, or its requests would lack lanes.
void Sampler::begin_warp() {
  group_is_spent_ = spent_in_group_ > longest_group;
}

void Sampler::count(const oclgrind::WorkItem& item, size_t item_index, int instructions) {
  if (by_item_[item_index] == 0) {
    ++items_run_;
    spent_ += start_of_item;
  }
  by_item_[item_index] += instructions;
  spent_in_group_ += instructions;
  spent_ += instructions;
  const Count longest_item = longest_group / std::min<size_t>(by_item_.size(), warp_size);
  if ((group_is_spent_ || by_item_[item_index] > longest_item) &&
      item.getState() == oclgrind::WorkItem::READY) {
    cut_short_ = true;
    end_work_item(item);
  }
}

void Sampler::end_group(bool is_last) {
  ++groups_run_;
  spent_in_group_ = 0;
  std::fill(by_item_.begin(), by_item_.end(), 0);
  const bool fits_whole = 1.0 * spent_ / groups_run_ * groups_ <= whole_;
  if (!is_last && groups_run_ < groups_ && (fits_whole || spent_ < whole_ / sample_share)) {
    add_group();
  }
}

}  // namespace tutor::simulator
