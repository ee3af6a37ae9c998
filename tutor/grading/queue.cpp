#include "tutor/grading/queue.hpp"

#include <algorithm>

#include "tutor/base/text.hpp"
#include "tutor/speed/measure.hpp"
#include "tutor/submissions/work.hpp"

namespace tutor {
namespace {

// A share that was 0 let its check go unrun, so raising it calls for a new check.
std::string key_for(const Gradebook& book, const Exercise& exercise, const Sources& sources) {
  const ExerciseRubric& rubric =
      *std::find_if(book.rubrics.begin(), book.rubrics.end(),
                    [&](const ExerciseRubric& one) { return one.name == exercise.name; });
  return fingerprint(
      cat(book.terms.fingerprint(), sources.fingerprint(), rubric.memory > 0, rubric.cleanup > 0));
}

void replace(std::vector<Outcome>& outcomes, const std::string& exercise,
             const std::optional<Outcome>& outcome) {
  outcomes.erase(std::remove_if(outcomes.begin(), outcomes.end(),
                                [&](const Outcome& old) { return old.report.name == exercise; }),
                 outcomes.end());
  if (outcome) {
    outcomes.push_back(*outcome);
  }
}

// The skeleton's files stay out: they are not the student's, and would look copied.
void copy_sources(const Work& work, const fs::path& folder) {
  fs::remove_all(folder);
  for (const SourceFile& file : work.sources ? work.sources->all() : std::vector<SourceFile>()) {
    if (!file.path.empty()) {
      write_bytes(folder / file.name, file.text);
    }
  }
}

}  // namespace

std::vector<Exercise> enqueue(const Course& course, const Gradebook& book, const Student& student,
                              bool again) {
  const std::vector<Exercise> exercises = course.select(book.terms.exercises);
  const std::vector<Work> work = collect_work(course, exercises, *student.submission);
  std::vector<Outcome> outcomes = read_outcomes(book.out.result(student.name));
  std::vector<Exercise> queued;
  for (size_t i = 0; i < exercises.size(); ++i) {
    const std::string& name = exercises[i].name;
    const Outcome* stored = find_outcome(outcomes, name);
    const std::optional<Sources>& sources = work[i].sources;
    copy_sources(work[i], book.out.sources(name, student.name));
    if (!sources) {
      replace(outcomes, name, outcome_without_check(name, work[i].doubt));
    } else if (stored == nullptr || stored->key != key_for(book, exercises[i], *sources)) {
      replace(outcomes, name, std::nullopt);
      queued.push_back(exercises[i]);
    } else if (again) {
      queued.push_back(exercises[i]);
    }
  }
  write_outcomes(book.out.result(student.name), outcomes);
  return queued;
}

void grade_queued(const Course& course, const Gradebook& book, const Examiner& examiner,
                  const Student& student, const std::vector<Exercise>& exercises) {
  std::vector<Outcome> outcomes = read_outcomes(book.out.result(student.name));
  for (const Exercise& exercise : exercises) {
    const Sources sources =
        find_sources(course, exercise, book.out.sources(exercise.name, student.name));
    Outcome outcome = examiner.examine(exercise, sources);
    const Findings& findings = outcome.report.findings;
    const bool disturbed =
        std::any_of(findings.begin(), findings.end(),
                    [](const Finding& finding) { return finding.cause == machine_busy; });
    if (outcome.doubt.empty() && !disturbed) {  // Otherwise the next run tries again.
      outcome.key = key_for(book, exercise, sources);
    }
    replace(outcomes, exercise.name, outcome);
    write_outcomes(book.out.result(student.name), outcomes);
  }
}

}  // namespace tutor
