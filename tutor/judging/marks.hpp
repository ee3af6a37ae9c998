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

// Something that changed a mark, and the mark after it.
struct Step {
  std::string what;
  double points = 0;
};

struct Mark {
  double max = 0;
  std::vector<Share> shares;
  std::vector<Step> steps;  // From the sum of the shares to the mark.
  // The checks that carry marks but did not run, though the results are right.
  std::vector<std::string> unchecked;
  std::optional<size_t> repair;  // The position of the one that has raised it, if any.

  // Both to two decimals.
  double sum() const;
  double points() const { return steps.empty() ? sum() : steps.back().points; }
};

// A change to a wrong program, and how the program does with it.
struct Repair {
  std::string what;  // "one small edit"
  double kept = 1;   // The part of the work that still counts as the student's.
  ExerciseReport verdict;
  std::string change;  // The edit, for the instructor alone. Empty if it is none.
};

// A report without stages, as for work that was not handed in, earns 0. Of the repairs, the one
// that gives most counts.
Mark mark(const ExerciseRubric& rubric, const ExerciseReport& report,
          const std::vector<Repair>& repairs = {});

// Whether any repair could raise the mark.
bool can_be_raised(const ExerciseRubric& rubric, const ExerciseReport& report);

// For an exercise that is now worth `max`.
Mark rescaled(Mark mark, double max);

double to_hundredths(double points);
// "7.5", "10".
std::string points_text(double points);
// "7.5 of 10".
std::string score_text(double points, double max);

}  // namespace tutor
