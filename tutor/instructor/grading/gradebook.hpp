// A student's marks: from their stored outcomes, the rubric and the overrides.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tutor/instructor/grading/out_folder.hpp"
#include "tutor/instructor/grading/overrides.hpp"
#include "tutor/instructor/grading/records.hpp"
#include "tutor/instructor/grading/register.hpp"
#include "tutor/judging/marks.hpp"

namespace tutor {

struct Grade {
  Outcome outcome;
  Mark mark;
  std::string flag;         // Why there is no mark yet. Setting one by hand settles it.
  std::vector<Step> steps;  // Those of the mark, and then lateness and overrides.
  std::vector<std::string> comments;
  bool is_overridden = false;
  bool is_from_other_build = false;
  bool can_be_replayed = true;  // In the student's own course folder.

  double provisional() const { return steps.empty() ? mark.points() : steps.back().points; }
  // Nothing while it needs attention.
  std::optional<double> points() const;
};

// Why the mark rests on too little, if it does.
std::string missing_check(const ExerciseRubric& rubric, const Outcome& outcome, const Mark& mark);

// `build` is this tutor's. It matters only for an outcome that has been stored.
Grade grade_for(const ExerciseRubric& rubric, const Outcome& outcome,
                const std::string& build = "");

struct Transcript {
  const Student& student;
  std::vector<Grade> grades;  // In the order of the rubrics.
  std::vector<Step> steps;    // From their sum to the total.
  std::vector<std::string> comments;
  std::vector<std::string> notes;  // For the instructor: lateness, overrides, remarks on the files.
  std::vector<std::string> notices;  // Worth a look, though the mark stands.

  std::optional<double> total() const;
  // What an instructor must look at.
  std::vector<std::string> flags() const;
};

// Holds no reports itself, so a class of any size is gone through one student at a time.
struct Gradebook {
  OutFolder out;
  Terms terms;
  std::vector<ExerciseRubric> rubrics;
  Roster roster;
  Register known;
  std::vector<std::string> strays;  // Those of `known` that the instructor has not set aside.
  std::vector<Student> students;
  std::vector<Override> overrides;
  std::vector<std::string> news;  // What to tell the instructor before grading starts.

  Transcript transcript(const Student& student) const;
  // For the page that a whole group gets: it has only the overrides that name the member's group.
  Transcript shared_transcript(const Student& group, const Student& member) const;
  std::vector<Outcome> outcomes_of(const Student& student) const;
  double max() const;
};

}  // namespace tutor
