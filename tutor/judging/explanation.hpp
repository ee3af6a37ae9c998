// What is said of a failure once the verdict is in: where in the student's own lines it comes from.
#pragma once

#include "tutor/judging/check.hpp"

namespace tutor {

// The program after the edits that the search has found.
struct Mended {
  Sources sources;
  int edits = 1;                          // Or 2. Two in one line count as one.
  std::string change;                     // Their places, and their lines before and after.
  std::optional<ExerciseReport> verdict;  // If it has passed the whole check, which was not timed.
};

// For the report of a check of these sources. It changes what the findings say and where they
// point, but not which kinds there are. It can take some seconds. With `for_marks` it also searches
// where it will not tell the student what it finds, as in a hidden stage.
std::optional<Mended> explain(const Course& course, const Exercise& exercise,
                              const Sources& sources, const Settings& settings,
                              ExerciseReport& report, bool for_marks = false);

}  // namespace tutor
