#include "tutor/instructor/grading/queue.hpp"

#include <algorithm>

#include "tutor/base/text.hpp"
#include "tutor/course/own/own_exercises.hpp"
#include "tutor/instructor/submissions/work.hpp"

namespace tutor {
namespace {

const ExerciseRubric& rubric_of(const Gradebook& book, const Exercise& exercise) {
  return *std::find_if(book.rubrics.begin(), book.rubrics.end(),
                       [&](const ExerciseRubric& one) { return one.name == exercise.name; });
}

// Another build's mark stands, unless it is none yet or the instructor has changed its rules.
bool is_outdated(const Gradebook& book, const ExerciseRubric& rubric, const Outcome& stored) {
  return stored.build != book.terms.build &&
         (!stored.award || stored.award->rubric != rubric.fingerprint ||
          !missing_check(rubric, stored, stored.award->mark).empty());
}

void award(const Gradebook& book, const ExerciseRubric& rubric, Outcome& outcome) {
  if (outcome.build == book.terms.build) {
    outcome.award = {mark(rubric, outcome.report, outcome.repairs), rubric.fingerprint};
  }
}

void replace(std::vector<Outcome>& outcomes, const Outcome& outcome) {
  const auto old = std::find_if(outcomes.begin(), outcomes.end(), [&](const Outcome& any) {
    return any.report.name == outcome.report.name;
  });
  (old != outcomes.end() ? *old : outcomes.emplace_back()) = outcome;
}

// The skeleton's files are not the student's, and would look copied.
std::vector<SourceFile> own_files(const std::optional<Sources>& sources) {
  std::vector<SourceFile> files = sources ? sources->all() : std::vector<SourceFile>();
  files.erase(std::remove_if(files.begin(), files.end(),
                             [](const SourceFile& file) { return file.path.empty(); }),
              files.end());
  return files;
}

std::string version_of(const Work& work) {
  std::string all = work.sources || work.flag.empty() ? work.flagged : "flagged " + work.flagged;
  for (const SourceFile& file : own_files(work.sources)) {
    all += cat(file.name, "\n", fingerprint(file.text));
  }
  return all.empty() ? no_work : fingerprint(all);
}

std::optional<Sources> stored_sources(const Course& course, const Gradebook& book,
                                      const Exercise& exercise, const std::string& student) {
  const fs::path folder = book.out.sources(exercise.name, student);
  return fs::is_directory(folder) ? std::optional(find_sources(course, exercise, folder))
                                  : std::nullopt;
}

// One exercise of one submission, as the downloads so far leave it.
struct Taken {
  Work work;
  Intake intake;
};

// A half that is not handed in again stays as it was.
void keep_missing_half(const Sources& earlier, Work& work, Sources& sources) {
  for (const auto half : {&Sources::host, &Sources::kernel}) {
    if ((sources.*half).path.empty() && !(earlier.*half).path.empty()) {
      sources.*half = earlier.*half;
      work.remark += cat(work.remark.empty() ? "" : ", ", (earlier.*half).name,
                         " is from an earlier download");
      std::copy_if(earlier.headers.begin(), earlier.headers.end(),
                   std::back_inserter(sources.headers),
                   [&](const SourceFile& header) { return sources.find(header.name) == nullptr; });
    }
  }
}

// The later download wins, wherever it has anything for the exercise.
void lay_over(Taken& taken, Work later, const std::vector<Upload>& uploads) {
  const std::string& download = uploads.front().download;
  if (!later.sources && later.flag.empty()) {
    if (taken.work.sources) {
      taken.work.remark = "the work is from an earlier download";
      return;
    }
    if (!taken.work.flag.empty() && taken.intake.download != download) {
      return;
    }
  }
  if (later.sources && taken.work.sources) {
    keep_missing_half(*taken.work.sources, later, *later.sources);
  }
  // Work that was on time does not become late by being handed in again.
  const std::string version = version_of(later);
  const bool is_late =
      uploads.front().is_late && (taken.intake.is_late || version != taken.intake.version);
  taken = {std::move(later), {download, version, "", "", is_late}};
}

std::vector<std::vector<Upload>> by_download(const std::vector<Upload>& uploads) {
  std::vector<std::vector<Upload>> layers;
  for (const Upload& upload : uploads) {
    if (layers.empty() || layers.back().front().download != upload.download) {
      layers.emplace_back();
    }
    layers.back().push_back(upload);
  }
  return layers;
}

// Into place all at once, as they may be the only copy that is left.
void copy_sources(const std::optional<Sources>& sources, const fs::path& folder) {
  const fs::path draft = folder.parent_path() / ("." + folder.filename().string());
  fs::remove_all(draft);
  for (const SourceFile& file : own_files(sources)) {
    throw_if_interrupted();
    write_bytes(draft / file.name, file.text);
  }
  fs::remove_all(folder);
  if (fs::exists(draft)) {
    fs::rename(draft, folder);
  }
}

}  // namespace

std::string version_in(const Course& course, const Exercise& exercise, const fs::path& folder) {
  return fs::is_directory(folder) ? version_of({find_sources(course, exercise, folder)}) : "";
}

// A share that was 0 let its check go unrun, so raising it calls for a new check.
std::string key_for(const Course& course, const Terms& terms, const ExerciseRubric& rubric,
                    const std::string& version) {
  return fingerprint(cat(terms.fingerprint(), version, rubric.memory > 0, rubric.cleanup > 0,
                         rubric.near_miss > 0, fingerprint_of(course, course.find(rubric.name))));
}

std::vector<Exercise> enqueue(const Course& course, const Gradebook& book,
                              const Submission& submission, Redo redo) {
  const std::string& student = submission.student;
  const std::vector<Exercise> exercises = course.select(book.terms.exercises);
  std::vector<Outcome> outcomes = read_outcomes(book.out.result(student));
  std::vector<Taken> taken(exercises.size());
  for (size_t i = 0; i < exercises.size(); ++i) {
    Work& work = taken[i].work;
    work.sources = stored_sources(course, book, exercises[i], student);
    if (const Outcome* stored = find_outcome(outcomes, exercises[i].name)) {
      taken[i].intake = stored->intake;
      work.flag = work.sources ? stored->intake.caveat : stored->flag;
      work.remark = stored->intake.remark;
    } else if (submission.uploads.empty()) {
      work.flag = work.sources ? "" : not_graded;
    }
  }
  for (const std::vector<Upload>& uploads : by_download(submission.uploads)) {
    std::vector<Work> works = collect_work(course, exercises, uploads);
    for (size_t i = 0; i < exercises.size(); ++i) {
      taken[i].work.flag = taken[i].work.flag == not_graded ? "" : taken[i].work.flag;
      lay_over(taken[i], std::move(works[i]), uploads);
    }
  }

  std::vector<Exercise> queued;
  for (size_t i = 0; i < exercises.size(); ++i) {
    const Exercise& exercise = exercises[i];
    const Work& work = taken[i].work;
    if (!submission.uploads.empty()) {
      copy_sources(work.sources, book.out.sources(exercise.name, student));
    }
    Outcome outcome = outcome_without_check(exercise.name, work.sources ? not_graded : work.flag);
    if (const std::optional<Sources> copy = stored_sources(course, book, exercise, student)) {
      const Outcome* stored = find_outcome(outcomes, exercise.name);
      const ExerciseRubric& rubric = rubric_of(book, exercise);
      const bool is_current =
          stored != nullptr &&
          stored->key == key_for(course, book.terms, rubric, version_of({copy}));
      outcome = is_current ? *stored : outcome;
      award(book, rubric, outcome);
      if (!is_current || is_outdated(book, rubric, outcome) || redo == Redo::all ||
          (redo == Redo::of_other_builds && outcome.build != book.terms.build)) {
        queued.push_back(exercise);
      }
    }
    outcome.intake = taken[i].intake;
    outcome.intake.caveat = work.sources ? work.flag : "";
    outcome.intake.remark = work.remark;
    replace(outcomes, outcome);
  }
  write_outcomes(book.out.result(student), outcomes);
  return queued;
}

void grade_queued(const Course& course, const Gradebook& book, const Examiner& examiner,
                  const Submission& submission, const std::vector<Exercise>& exercises) {
  const std::string& student = submission.student;
  std::vector<Outcome> outcomes = read_outcomes(book.out.result(student));
  for (const Exercise& exercise : exercises) {
    const Sources sources =
        find_sources(course, exercise, book.out.sources(exercise.name, student));
    Outcome outcome = examiner.examine(exercise, sources);
    const ExerciseRubric& rubric = rubric_of(book, exercise);
    examiner.look_for_repairs(rubric, sources, outcome);
    outcome.build = book.terms.build;
    award(book, rubric, outcome);
    if (outcome.flag.empty() && !outcome.was_disturbed()) {  // Otherwise the next run tries again.
      outcome.key = key_for(course, book.terms, rubric, version_of({sources}));
    }
    if (const Outcome* queued = find_outcome(outcomes, exercise.name)) {
      outcome.intake = queued->intake;
    }
    replace(outcomes, outcome);
    write_outcomes(book.out.result(student), outcomes);
  }
}

void note_overridden_work(const Course& course, Gradebook& book) {
  for (const Override& row : book.overrides) {
    if (!row.judges_work() || book.known.overridden_work.count(row.fingerprint()) > 0) {
      continue;
    }
    const Student& student = *find_students(book.students, row.student).front();
    const std::vector<Outcome> outcomes = book.outcomes_of(student);
    const Outcome& outcome = *find_outcome(outcomes, row.exercise);
    std::string version = outcome.intake.version;
    if (version.empty() && student.submission && outcome.flag.empty()) {  // Stored in format 1.
      version = version_of(
          {stored_sources(course, book, course.find(row.exercise), student.submission->student)});
    }
    if (!version.empty()) {
      book.known.overridden_work[row.fingerprint()] = version;
    }
  }
}

}  // namespace tutor
