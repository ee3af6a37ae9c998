#include "tutor/grading/gradebook.hpp"

#include "tutor/base/text.hpp"

namespace tutor {

std::optional<double> Grade::points() const {
  if (overridden) {
    return overridden->points;
  }
  return doubt.empty() ? std::optional(mark.points) : std::nullopt;
}

Grade grade_for(const ExerciseRubric& rubric, const Outcome& outcome) {
  Grade grade = {outcome, mark(rubric, outcome.report), outcome.doubt};
  if (!grade.mark.unchecked.empty()) {
    grade.doubt = cat("the results are right, but ", join(grade.mark.unchecked, " and "),
                      " could not be checked; the rest earns ", points_text(grade.mark.points));
  }
  return grade;
}

std::optional<double> Transcript::total() const {
  double sum = 0;
  for (const Grade& grade : grades) {
    const std::optional<double> points = grade.points();
    if (!points) {
      return std::nullopt;
    }
    sum += *points;
  }
  return sum;
}

std::vector<std::string> Transcript::doubts() const {
  std::vector<std::string> all;
  if (!student.doubt.empty()) {
    all.push_back(student.doubt);
  }
  for (const Grade& grade : grades) {
    if (!grade.points()) {
      all.push_back(cat(grade.outcome.report.name, ": ", grade.doubt));
    }
  }
  return all;
}

Transcript Gradebook::transcript(const Student& student) const {
  const std::vector<Outcome> outcomes = read_outcomes(out.result(student.name));
  Transcript result = {student};
  for (const ExerciseRubric& rubric : rubrics) {
    const Outcome* stored = find_outcome(outcomes, rubric.name);
    const bool absent = student.submission == nullptr;
    Grade grade =
        grade_for(rubric, stored != nullptr && !absent
                              ? *stored
                              : outcome_without_check(rubric.name, absent ? "" : "not graded yet"));
    if (const auto found = overrides.find({student.name, rubric.name}); found != overrides.end()) {
      grade.overridden = found->second;
    }
    result.grades.push_back(std::move(grade));
  }
  return result;
}

double Gradebook::max() const {
  double sum = 0;
  for (const ExerciseRubric& rubric : rubrics) {
    sum += rubric.points;
  }
  return sum;
}

}  // namespace tutor
