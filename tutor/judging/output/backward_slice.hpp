// The backward slice of the first wrong value: who wrote it, where, and from what.
#pragma once

#include "tutor/judging/case_run.hpp"

namespace tutor {

struct BackwardSlice {
  Location where;                  // The line with the best evidence against it.
  std::optional<Finding> anomaly;  // Such as an overflow on the way.
  std::string text;                // Who wrote it.
  bool reads_poison = false;       // `where` it reads a buffer that nothing has written.
  WorkItem writer;
  std::optional<Location> reread;  // Where it took in a value that a kernel had written.
};

// Runs the case under the simulator. Nothing if the case is too large, if the value at `index` is
// not wrong there too, or if no work-item's write can be shown to be that value.
std::optional<BackwardSlice> slice_of(const Program& program, const Case& test,
                                      const Expected& expected, size_t index,
                                      Conditions conditions = {});

// "pixel (3, 0)", "value 7" or "row 2, column 5".
std::string place_text(const Format& format, const Grid& grid, Place at);

}  // namespace tutor
