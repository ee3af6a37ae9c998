// One event of Oclgrind's, with what is known of the launch that it happened in.
#pragma once

#include <algorithm>

#include "tutor/base/text.hpp"
#include "tutor/judging/kernel_source.hpp"
#include "tutor/judging/oclgrind_log.hpp"

namespace tutor {

struct Fault {
  const OclgrindEvent& event;
  const Trace& trace;
  const Call& launch;
  const Grid& input;
  const Grid& output;
  const std::string& source;  // Of the file that holds the access.

  std::string line() const { return line_text(code_only(source), access().line); }
  const Access& access() const { return event.accesses.front(); }
  bool is(const std::string& heading) const { return contains(event.heading, heading); }

  std::string item(const Access& by) const {
    const auto& id = by.global_id;
    return launch.number("dimensions") < 2 ? cat(id[0]) : cat("(", id[0], ", ", id[1], ")");
  }

  // Whether the item exists only because the range was rounded up to whole work-groups.
  bool is_spare(const Access& by) const {
    const std::vector<std::uint64_t> range = launch.numbers("global");
    const std::vector<std::uint64_t> group = launch.numbers("local");
    const auto beyond = [&](size_t dimension, std::uint64_t size) {
      return dimension < std::min(range.size(), group.size()) && by.global_id[dimension] >= size &&
             range[dimension] < size + group[dimension];
    };
    if (range.size() > 1) {
      return beyond(0, output.width) || beyond(1, output.height);
    }
    const std::uint64_t pixels = static_cast<std::uint64_t>(output.width) * output.height;
    return beyond(0, pixels) || (!range.empty() && range[0] < pixels && beyond(0, output.width));
  }
};

}  // namespace tutor
