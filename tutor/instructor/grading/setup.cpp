#include "tutor/instructor/grading/setup.hpp"

#include <algorithm>

#include "common/check.hpp"
#include "common/io/file.hpp"
#include "tutor/base/text.hpp"
#include "tutor/course/own/exercise_file.hpp"
#include "tutor/course/own/own_exercises.hpp"
#include "tutor/instructor/grading/examiner.hpp"
#include "tutor/instructor/grading/migration.hpp"
#include "tutor/instructor/grading/returns.hpp"
#include "tutor/running/installation.hpp"
#include "tutor/running/simulator_state.hpp"

namespace tutor {
namespace {

fs::path chosen_or_stored(const fs::path& chosen, const fs::path& stored) {
  return chosen.empty() && fs::exists(stored) ? stored : chosen;
}

void require_ours(const OutFolder& out) {
  for (const fs::path& path :
       {out.grades(), out.class_page(), out.upload(), out.feedback_zip(), out.root / "sources",
        out.root / "results", out.root / "feedback", out.root / "skeletons"}) {
    if (fs::exists(path) && !fs::exists(out.terms())) {
      throw std::runtime_error(cat(path.string(),
                                   " was not written by cltutor grade, and would be "
                                   "overwritten. Give --out a new folder."));
    }
  }
}

void take_in(const std::vector<Delivery>& deliveries, const Choices& choices, Gradebook& book) {
  std::vector<Submission> present;
  for (const Delivery& delivery : deliveries) {
    append(present, delivery.submissions);
  }
  book.known = read_register(book.out, present);
  recall_uploaded_marks(book.out, read_terms(book.out.terms()).value_or(Terms()).column,
                        book.known);
  for (const Delivery& delivery : deliveries) {
    add_submissions(book.known.submissions, delivery.submissions, book.roster);
    std::vector<std::string>& strays = book.known.strays[delivery.download] = delivery.strays;
    for (const fs::path own : {choices.roster, choices.rubric}) {
      strays.erase(std::remove(strays.begin(), strays.end(), own.filename()), strays.end());
    }
  }
}

// The overrides that say whose a submission is, or that it is nobody's.
void list_class(const std::vector<Override>& rows, Gradebook& book) {
  std::vector<Submission> submissions = book.known.submissions;
  for (const auto& [download, strays] : book.known.strays) {
    append(book.strays, strays);
  }
  Owners owners;
  for (const Override& row : rows) {
    if (row.action < Override::Action::ignore) {
      continue;
    }
    const auto submission =
        std::find_if(submissions.begin(), submissions.end(),
                     [&](const Submission& one) { return one.student == row.student; });
    const auto stray = std::find(book.strays.begin(), book.strays.end(), row.student);
    const bool ignores = row.action == Override::Action::ignore;
    if (ignores && stray != book.strays.end()) {
      book.strays.erase(stray);
    } else if (submission == submissions.end()) {
      common::refuse_line(book.out.overrides(), row.line,
                          cat("no submission is called \"", row.student, "\""));
    } else if (ignores) {
      submissions.erase(submission);
    } else if (book.roster.find({row.owner}).person) {
      owners.emplace(row.student, row.owner);
    } else {
      common::refuse_line(book.out.overrides(), row.line,
                          cat("\"", row.owner, "\" is not one person on the roster"));
    }
  }
  book.students = list_students(submissions, book.roster, book.strays, owners);
}

bool has_column(const Roster& roster, const std::string& column) try {
  const UploadSheet sheet(roster, column);
  return true;
} catch (const common::UsageError&) {
  return false;
}

void keep_copy(const fs::path& chosen, const fs::path& stored) {
  if (!chosen.empty()) {
    write_bytes(stored, read_bytes(chosen));
  }
}

}  // namespace

Course instructors_course(const std::string& earlier_folder) {
  const std::string folder = variable(course_variable);
  Course course = with_own_exercises(load_course(installation().course_root),
                                     folder.empty() ? earlier_folder : folder);
  if (!course.has_solutions()) {
    refuse_in_handout();
  }
  for (const Exercise& exercise : course.exercises) {
    if (exercise.own && !course.has_solution(exercise)) {
      common::refuse(short_path(exercise.own->folder),
                     "this is a hand-out's copy. Give --course the folder that has the solution");
    }
  }
  return course;
}

Terms new_terms(const Choices& choices, const std::vector<ExerciseRubric>& rubrics) {
  Terms terms;
  terms.seed = choices.seed.value_or(fresh_seed());
  terms.timeout_seconds = choices.timeout_seconds.value_or(Settings().timeout_seconds);
  terms.target = choices.target == finished_kernels ? "" : choices.target;
  terms.column = choices.column;
  terms.version = installation().version;
  terms.build = fingerprint(installation().stamp + oclgrind_version(find_oclgrind()) +
                            read_bytes(own_executable()));
  for (const ExerciseRubric& rubric : rubrics) {
    terms.exercises.push_back(rubric.name);
  }
  terms.rubric = rubric_text(rubrics);
  return terms;
}

Roster roster_for(const OutFolder& out, const Choices& choices) {
  const fs::path file = chosen_or_stored(choices.roster, out.roster());
  return file.empty() ? Roster() : Roster(file);
}

Gradebook open_gradebook(const Course& course, const OutFolder& out, const Choices& choices,
                         const std::vector<Delivery>& deliveries) {
  require_ours(out);
  const std::optional<Terms> earlier = read_terms(out.terms());
  const Rubric rubric = choose_rubric(course, chosen_or_stored(choices.rubric, out.rubric()));
  const std::vector<std::string>& names = !choices.exercises.empty() ? choices.exercises
                                          : earlier                  ? earlier->exercises
                                                                     : rubric.exercises();
  Gradebook book = {out};
  if (rubric.is_default()) {
    book.news.push_back(cat("No --rubric was given, so the default is used. It is in ",
                            short_path(out.rubric()), "."));
  }
  if (const std::string note = rubric.migration_note(); !note.empty()) {
    book.news.push_back(note);
  }
  book.rubrics = rubric.resolve(course, course.select(names));
  book.terms = new_terms(choices, book.rubrics);
  book.terms.course = variable(course_variable);
  if (earlier) {
    book.terms.course = book.terms.course.empty() ? earlier->course : book.terms.course;
    book.terms.column = choices.column.empty() ? earlier->column : choices.column;
    book.terms.seed = choices.seed.value_or(earlier->seed);
    book.terms.target = choices.target.empty() ? earlier->target : book.terms.target;
    book.terms.timeout_seconds = choices.timeout_seconds.value_or(earlier->timeout_seconds);
  }
  book.terms.device =
      earlier && choices.device.empty() ? earlier->device : choose_device(choices.device).name;

  book.roster = roster_for(out, choices);
  if (!choices.column.empty()) {
    if (book.roster.people().empty()) {
      throw common::UsageError("--column names a heading of the roster: give --roster too.");
    }
    const UploadSheet has_that_column(book.roster, choices.column);
  } else if (!choices.roster.empty() && !has_column(book.roster, book.terms.column)) {
    book.terms.column.clear();  // It was for another kind of roster.
  }
  take_in(deliveries, choices, book);
  const std::vector<Override> rows =
      fs::exists(out.overrides()) ? read_overrides(out.overrides()) : std::vector<Override>();
  list_class(rows, book);
  book.overrides = resolve_overrides(rows, out.overrides(), course, book.students, book.rubrics);
  return book;
}

void store_setup(const Course& course, const Choices& choices, Gradebook& book) {
  const OutFolder& out = book.out;
  if (!fs::exists(out.root)) {
    make_folder(out.root);
    close_to_others(out.root);
  }
  migrate_results(course, out);
  write_first_terms(out.terms(), book.terms);
  const Terms first = read_terms(out.terms()).value_or(book.terms);
  book.terms.seed = choices.seed.value_or(first.seed);
  if (choices.device.empty()) {
    book.terms.device = first.device;
  }
  write_bytes(out.terms(), terms_text(book.terms));

  write_register(out, book.known);
  keep_copy(choices.rubric, out.rubric());
  keep_copy(choices.roster, out.roster());
  if (!fs::exists(out.rubric())) {
    write_bytes(out.rubric(), book.terms.rubric);
  }
  if (!fs::exists(out.overrides())) {
    write_bytes(out.overrides(), empty_overrides());
  }
  for (const Exercise& exercise : course.select(book.terms.exercises)) {
    for (const SourceFile& file : skeleton_sources(course, exercise).all()) {
      write_bytes(out.skeleton(exercise.name) / file.name, file.text);
    }
  }
}

}  // namespace tutor
