#include "tutor/instructor/grading/gradebook.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "tutor/base/text.hpp"
#include "tutor/running/simulator_state.hpp"

namespace tutor {
namespace {

using Action = Override::Action;
using Rows = std::vector<Override>;

void mark_halves(const ExerciseRubric& rubric, const Halves& halves, Grade& grade) {
  const double kernel = mark(rubric, halves.kernel).points;
  const double host = mark(rubric, halves.host).points;
  const double sum = halves.kernel_weight * kernel + (1 - halves.kernel_weight) * host;
  const double points = to_hundredths(std::min(sum, grade.mark.max * rubric.halves / 100));
  const auto percent = [](double weight) { return cat(std::lround(100 * weight), "%"); };
  if (points > grade.mark.points) {
    grade.steps.push_back(
        {cat("marked apart, each with the solution's other half: the kernel earns ",
             points_text(kernel), " and counts for ", percent(halves.kernel_weight),
             ", the host program earns ", points_text(host), " and counts for ",
             percent(1 - halves.kernel_weight),
             points < to_hundredths(sum) ? cat("; at most ", rubric.halves, "% is given so") : ""),
         points});
  }
}

// Whether another Oclgrind kept counts out of the check, or out of one that gives part marks.
bool lacks_counts(const Outcome& outcome) {
  std::vector<ExerciseReport> reports = {outcome.report};
  if (outcome.granting_slip) {
    reports.push_back(*outcome.granting_slip);
  }
  if (outcome.halves) {
    append(reports, {outcome.halves->kernel, outcome.halves->host});
  }
  return std::any_of(reports.begin(), reports.end(), [](const ExerciseReport& report) {
    return report.has(Cause::other_oclgrind);
  });
}

Step adjusted(double points, double max, const Override& row) {
  return {cat(row.amount < 0 ? "deducted " : "added ", points_text(std::abs(row.amount)),
              " by your instructor: ", row.reason),
          to_hundredths(std::clamp(points + row.amount, 0.0, max))};
}

// `rows` are those about this exercise or the whole submission.
void charge_lateness(const ExerciseRubric& rubric, const Rows& rows, Transcript& transcript,
                     Grade& grade) {
  const std::optional<Person>& person = transcript.student.person;
  double days = person ? person->days_late : 0;
  bool is_guess = days == 0 && grade.outcome.intake.is_late;
  days = is_guess ? 1 : days;
  double excused = 0;
  for (const Override& row : rows) {
    days = row.action == Action::late ? row.amount : days;
    is_guess = is_guess && row.action != Action::late && row.action != Action::extend;
    excused += row.action == Action::extend ? row.amount : 0;
  }
  if (days == 0 || grade.outcome.report.status == Status::not_started) {
    return;
  }
  const std::string lateness =
      is_guess ? "late"
               : cat(days, days == 1 ? " day late" : " days late",
                     excused > 0 ? cat(", with an extension of ", excused) : "");
  const double percent = std::min(100.0, rubric.late * std::ceil(std::max(days - excused, 0.0)));
  transcript.notes.push_back(lateness);
  if (percent > 0 && !grade.is_overridden) {
    grade.steps.push_back({cat(lateness, ": ", percent, "% off"),
                           to_hundredths(grade.provisional() * (1 - percent / 100))});
    if (is_guess) {
      transcript.notices.emplace_back(
          "the download says late, but not by how long, so one day is charged");
    }
  }
}

void apply_overrides(const Gradebook& book, const ExerciseRubric& rubric, Rows rows,
                     Transcript& transcript, Grade& grade) {
  rows.erase(std::remove_if(rows.begin(), rows.end(),
                            [&](const Override& row) {
                              return !row.exercise.empty() && row.exercise != rubric.name;
                            }),
             rows.end());
  for (const Override& row : rows) {
    if (row.action == Action::set) {
      grade.steps.push_back({"set by your instructor: " + row.reason, row.amount});
      grade.flag.clear();
      grade.is_overridden = true;
      transcript.notes.push_back(cat(rubric.name, " overridden: ", row.reason));
    }
  }
  charge_lateness(rubric, rows, transcript, grade);
  for (const Override& row : rows) {
    if (row.action == Action::adjust && !row.exercise.empty()) {
      grade.steps.push_back(adjusted(grade.provisional(), grade.mark.max, row));
      transcript.notes.push_back(cat(rubric.name, " adjusted by ", row.amount, ": ", row.reason));
    } else if (row.action == Action::comment && !row.exercise.empty()) {
      grade.comments.push_back(row.reason);
    }
    const auto seen = book.known.overridden_work.find(row.fingerprint());
    const std::string& version = grade.outcome.intake.version;
    if (seen != book.known.overridden_work.end() && !version.empty() && seen->second != version) {
      grade.flag =
          cat("the work has changed since line ", row.line,
              " of overrides.csv was written: delete that row, or edit its reason to keep it");
    }
  }
}

std::vector<std::string> without_repeats(std::vector<std::string> lines) {
  std::set<std::string> seen;
  lines.erase(std::remove_if(lines.begin(), lines.end(),
                             [&](const std::string& line) { return !seen.insert(line).second; }),
              lines.end());
  return lines;
}

Transcript transcript_under(const Gradebook& book, const Student& student, const Rows& rows) {
  const std::vector<Outcome> outcomes = book.outcomes_of(student);
  Transcript result = {student};
  double sum = 0;
  for (size_t i = 0; i < outcomes.size(); ++i) {
    Grade grade = grade_for(book.rubrics[i], outcomes[i]);
    apply_overrides(book, book.rubrics[i], rows, result, grade);
    if (const std::string& remark = grade.outcome.intake.remark;
        !remark.empty() && !contains(grade.flag, remark)) {
      result.notes.push_back(cat(book.rubrics[i].name, ": ", remark));
    }
    sum += grade.provisional();
    result.grades.push_back(std::move(grade));
  }
  for (const Override& row : rows) {
    if (row.action == Action::adjust && row.exercise.empty()) {
      sum = result.steps.emplace_back(adjusted(sum, book.max(), row)).points;
      result.notes.push_back(cat("total adjusted by ", row.amount, ": ", row.reason));
    } else if (row.action == Action::comment && row.exercise.empty()) {
      result.comments.push_back(row.reason);
    }
  }
  if (!student.notice.empty()) {
    result.notices.push_back(student.notice);
  }
  result.notes = without_repeats(result.notes);
  return result;
}

}  // namespace

std::optional<double> Grade::points() const {
  return flag.empty() ? std::optional(provisional()) : std::nullopt;
}

Grade grade_for(const ExerciseRubric& rubric, const Outcome& outcome) {
  Grade grade = {outcome, mark(rubric, Trial{outcome.report, outcome.granting_slip}), outcome.flag};
  grade.can_be_replayed = !rubric.is_own;
  if (outcome.halves) {
    mark_halves(rubric, *outcome.halves, grade);
  }
  if (!grade.flag.empty()) {
    return grade;
  }
  if (rubric.speed > 0 && lacks_counts(outcome)) {
    grade.flag = cat("speed could not be checked, as the limits on counts are for Oclgrind ",
                     reference_oclgrind, "; the rest earns ", points_text(grade.provisional()));
  } else if (!grade.mark.unchecked.empty()) {
    grade.flag = cat("the results are right, but ", join(grade.mark.unchecked, " and "),
                     " could not be checked; the rest earns ", points_text(grade.mark.points));
  } else if (!outcome.intake.caveat.empty() && grade.provisional() < grade.mark.max) {
    grade.flag =
        cat(outcome.intake.caveat, "; what was graded earns ", points_text(grade.provisional()));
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
  return steps.empty() ? sum : steps.back().points;
}

std::vector<std::string> Transcript::flags() const {
  std::vector<std::string> all = notices;
  if (!student.flag.empty()) {
    all.push_back(student.flag);
  }
  for (const Grade& grade : grades) {
    if (!grade.points()) {
      all.push_back(grade.flag == student.missing
                        ? grade.flag
                        : cat(grade.outcome.report.name, ": ", grade.flag));
    }
  }
  return without_repeats(all);
}

std::vector<Outcome> Gradebook::outcomes_of(const Student& student) const {
  const std::vector<Outcome> stored = student.submission
                                          ? read_outcomes(out.result(student.submission->student))
                                          : std::vector<Outcome>();
  std::vector<Outcome> outcomes;
  for (const ExerciseRubric& rubric : rubrics) {
    if (const Outcome* found = find_outcome(stored, rubric.name)) {
      outcomes.push_back(*found);
    } else if (student.submission) {
      outcomes.push_back(outcome_without_check(rubric.name, not_graded));
    } else {
      outcomes.push_back(outcome_without_check(rubric.name, student.missing));
      outcomes.back().intake.version = no_work;
    }
  }
  return outcomes;
}

Transcript Gradebook::transcript(const Student& student) const {
  Rows rows;
  std::copy_if(overrides.begin(), overrides.end(), std::back_inserter(rows),
               [&](const Override& row) { return row.student == student.name; });
  return transcript_under(*this, student, rows);
}

double Gradebook::max() const {
  double sum = 0;
  for (const ExerciseRubric& rubric : rubrics) {
    sum += rubric.points;
  }
  return sum;
}

}  // namespace tutor
