// Turns what the checker found into points.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tutor/judging/rubric.hpp"
#include "tutor/report/report.hpp"

namespace tutor {

// One line of the account of a mark: a stage, memory safety, clean-up or speed.
struct Share {
  std::string name;
  double earned = 0;
  double possible = 0;
  std::string remark;  // Why it is not all earned, where the name does not say.
};

inline constexpr const char* speed_share = "speed";

struct Mark {
  double points = 0;  // To two decimals.
  double max = 0;
  std::vector<Share> shares;
  // The checks that carry marks but did not run, though the results are right.
  std::vector<std::string> unchecked;
};

// A report without stages, as for work that was not handed in, earns 0.
Mark mark(const ExerciseRubric& rubric, const ExerciseReport& report);

// A check, and perhaps a second one that took the program's slip for what was asked.
struct Trial {
  ExerciseReport report;
  std::optional<ExerciseReport> granting_slip;

  // The exercise's name for the mistake that reproduces a failed stage, or "unfinished_read". Empty
  // if there is none.
  std::string slip() const;
};

// Adds the rubric's part of whatever the slip alone has cost.
Mark mark(const ExerciseRubric& rubric, const Trial& trial);

// Whether a result is wrong in work that may earn something.
bool can_earn_part_marks(const ExerciseReport& report);

double to_hundredths(double points);
// "7.5", "10".
std::string points_text(double points);
// "7.5 of 10".
std::string score_text(double points, double max);

}  // namespace tutor
