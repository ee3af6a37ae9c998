// Turns what the checker found into points.
#pragma once

#include <string>
#include <vector>

#include "tutor/grading/rubric.hpp"
#include "tutor/judging/report.hpp"

namespace tutor {

// One line of the account of a mark: a stage, memory safety, clean-up or speed.
struct Share {
  std::string name;
  double earned = 0;
  double possible = 0;
  std::string remark;  // Why it is not all earned, where the name does not say.
};

struct Mark {
  double points = 0;  // To two decimals.
  double max = 0;
  std::vector<Share> shares;
  // The checks that carry marks but did not run, though nothing was wrong with the program.
  std::vector<std::string> unchecked;
};

// A report without stages, as for work that was not handed in, earns 0.
Mark mark(const ExerciseRubric& rubric, const ExerciseReport& report);

// "7.5", "10".
std::string points_text(double points);
// "7.5 of 10".
std::string score_text(double points, double max);

}  // namespace tutor
