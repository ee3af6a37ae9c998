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

// Whether another Oclgrind kept counts out of the check, or out of that of a repair.
bool lacks_counts(const Outcome& outcome) {
  return outcome.report.has(Cause::other_oclgrind) ||
         std::any_of(outcome.repairs.begin(), outcome.repairs.end(), [](const Repair& repair) {
           return repair.verdict.has(Cause::other_oclgrind);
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
  constexpr double minutes_in_day = 24 * 60;
  const SubmissionStatus status = transcript.student.person.value_or(Person()).status;
  // Releases up to 1.2 stored no build, and had no grace period.
  const bool predates_grace = grade.is_from_other_build && grade.outcome.build.empty();
  const double grace = predates_grace && !rubric.is_grace_chosen ? 0 : rubric.grace;
  double days = std::ceil(std::max(status.minutes_late - grace, 0.0) / minutes_in_day);
  bool is_guess = status.minutes_late == 0 && grade.outcome.intake.is_late;
  days = is_guess ? 1 : days;
  bool is_unread = !status.unread.empty();
  double excused = 0;
  for (const Override& row : rows) {
    days = row.action == Action::late ? row.amount : days;
    is_guess = is_guess && row.action != Action::late && row.action != Action::extend;
    is_unread = is_unread && row.action != Action::late;
    excused += row.action == Action::extend ? row.amount : 0;
  }
  if (grade.outcome.report.status == Status::not_started || !transcript.student.submission) {
    return;
  }
  if (is_unread) {
    const std::string doubt =
        cat("may be late, but the status \"", status.unread, "\" cannot be read");
    if (rubric.late > 0 && !grade.is_overridden && grade.flag.empty()) {
      grade.flag = doubt + ": give the days in overrides.csv, as late N or late 0";
    } else {
      transcript.notes.push_back(doubt);
    }
  }
  if (days == 0) {
    if (status.minutes_late > 0 && status.minutes_late <= grace) {
      transcript.notes.emplace_back("late, but within the grace period");
    }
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
    Grade grade = grade_for(book.rubrics[i], outcomes[i], book.terms.build);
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
  if (student.person) {
    append(result.notices, student.person->status.remarks);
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

std::string missing_check(const ExerciseRubric& rubric, const Outcome& outcome, const Mark& mark) {
  const std::string rest = cat("; the rest earns ", points_text(mark.points()));
  if (rubric.speed > 0 && lacks_counts(outcome)) {
    return cat("speed could not be checked, as the limits on counts are for Oclgrind ",
               reference_oclgrind, rest);
  }
  for (const Repair& repair : outcome.repairs) {
    if (const Mark repaired = tutor::mark(rubric, repair.verdict); !repaired.unchecked.empty()) {
      return cat("with ", repair.what, " the results are right, but ",
                 join(repaired.unchecked, " and "), " could not be checked", rest);
    }
  }
  return mark.unchecked.empty() ? ""
                                : cat("the results are right, but ", join(mark.unchecked, " and "),
                                      " could not be checked", rest);
}

Grade grade_for(const ExerciseRubric& rubric, const Outcome& outcome, const std::string& build) {
  Grade grade = {outcome};
  grade.is_from_other_build = outcome.award && outcome.build != build;
  grade.mark = grade.is_from_other_build ? rescaled(outcome.award->mark, rubric.points)
                                         : mark(rubric, outcome.report, outcome.repairs);
  grade.steps = grade.mark.steps;
  grade.can_be_replayed = !rubric.is_own;
  grade.flag = outcome.flag.empty() ? missing_check(rubric, outcome, grade.mark) : outcome.flag;
  if (grade.flag.empty() && !outcome.intake.caveat.empty() &&
      grade.provisional() < grade.mark.max) {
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

Transcript Gradebook::shared_transcript(const Student& group, const Student& member) const {
  Rows rows;
  std::copy_if(overrides.begin(), overrides.end(), std::back_inserter(rows),
               [&](const Override& row) { return row.student == member.name && row.names_group; });
  return transcript_under(*this, group, rows);
}

double Gradebook::max() const {
  double sum = 0;
  for (const ExerciseRubric& rubric : rubrics) {
    sum += rubric.points;
  }
  return sum;
}

}  // namespace tutor
