// One error of Oclgrind's, with what is known of the launch that it happened in.
#pragma once

#include <algorithm>

#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/base/text.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {

struct Fault {
  const KernelError& error;
  const Record& run;
  const Call& launch;
  Extents::Extent input, output;
  const std::string& source;  // Of the file that holds the access.

  std::string line() const { return line_text(code_only(source), access().line); }
  const Access& access() const { return error.accesses.front(); }

  std::string item(const Access& by) const { return item_text(&launch, by.global_id); }

  // Whether the item exists only because the range was rounded up to whole work-groups.
  bool is_spare(const Access& by) const {
    const std::vector<std::uint64_t> range = launch.get(field::global);
    const std::vector<std::uint64_t> group = launch.get(field::local);
    const auto beyond = [&](size_t dimension, std::uint64_t size) {
      return dimension < std::min(range.size(), group.size()) && by.global_id[dimension] >= size &&
             range[dimension] < size + group[dimension];
    };
    if (range.size() > 1) {
      return beyond(0, output.width) || beyond(1, output.height);
    }
    const std::uint64_t pixels = output.elements();
    return beyond(0, pixels) || (!range.empty() && range[0] < pixels && beyond(0, output.width));
  }
};

// `by` is a spare work-item.
Finding missing_guard(const Fault& fault, const Access& by);
Finding bad_address(const Fault& fault);

// In both, a plain access comes before an atomic or a group's copy.
// The usual way to add floats atomically first reads the old value plainly, and then confirms it.
bool is_compare_and_swap_loop(const KernelError& error);
Finding explain_race(const Fault& fault);

}  // namespace tutor
