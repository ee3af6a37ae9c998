// A student's marks: from their stored outcomes, the rubric and the overrides.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tutor/grading/marks.hpp"
#include "tutor/grading/out_folder.hpp"
#include "tutor/grading/overrides.hpp"
#include "tutor/grading/records.hpp"

namespace tutor {

struct Grade {
  Outcome outcome;
  Mark mark;
  std::string doubt;  // Why `mark` does not stand. An override settles it.
  std::optional<Override> overridden;

  // Nothing while it needs attention.
  std::optional<double> points() const;
};

Grade grade_for(const ExerciseRubric& rubric, const Outcome& outcome);

struct Transcript {
  const Student& student;
  std::vector<Grade> grades;  // In the order of the rubrics.

  std::optional<double> total() const;
  // What an instructor must look at.
  std::vector<std::string> doubts() const;
};

// Holds no reports itself, so a class of any size is gone through one student at a time.
struct Gradebook {
  OutFolder out;
  Terms terms;
  std::vector<ExerciseRubric> rubrics;
  std::vector<Student> students;
  Overrides overrides;
  bool has_default_rubric = false;  // None was given, or found.

  Transcript transcript(const Student& student) const;
  double max() const;
};

}  // namespace tutor
