#include "tutor/grading/setup.hpp"

#include "tutor/base/text.hpp"
#include "tutor/grading/examiner.hpp"
#include "tutor/running/installation.hpp"

namespace tutor {
namespace {

fs::path chosen_or_stored(const fs::path& chosen, const fs::path& stored) {
  return chosen.empty() && fs::exists(stored) ? stored : chosen;
}

void require_ours(const OutFolder& out) {
  for (const fs::path& path :
       {out.grades(), out.class_page(), out.root / "sources", out.root / "results",
        out.root / "feedback", out.root / "skeletons"}) {
    if (fs::exists(path) && !fs::exists(out.terms())) {
      throw std::runtime_error(cat(path.string(),
                                   " was not written by cltutor grade, and would be "
                                   "overwritten. Give --out a new folder."));
    }
  }
}

void keep_copy(const fs::path& chosen, const fs::path& stored) {
  if (!chosen.empty()) {
    write_bytes(stored, read_bytes(chosen));
  }
}

}  // namespace

Course instructors_course() {
  Course course = load_course(installation().course_root);
  if (!course.has_solutions()) {
    throw std::runtime_error(
        "This command is for instructors. It needs the solutions, and this "
        "copy of the course is a hand-out.");
  }
  return course;
}

Rubric choose_rubric(const Course& course, const fs::path& file) {
  const fs::path path = chosen_or_stored(file, course.root / "rubric.txt");
  return path.empty() ? Rubric() : Rubric(course, path);
}

Terms new_terms(const Choices& choices, const std::vector<ExerciseRubric>& rubrics) {
  Terms terms;
  terms.seed = choices.seed.value_or(fresh_seed());
  terms.timeout_seconds = choices.timeout_seconds.value_or(Settings().timeout_seconds);
  terms.version = installation().version;
  terms.build = fingerprint(installation().stamp + read_bytes(own_executable()));
  for (const ExerciseRubric& rubric : rubrics) {
    terms.exercises.push_back(rubric.name);
  }
  terms.rubric = rubric_text(rubrics);
  return terms;
}

Gradebook open_gradebook(const Course& course, const OutFolder& out, const Choices& choices,
                         const std::vector<Submission>& submissions) {
  require_ours(out);
  const std::optional<Terms> earlier = read_terms(out.terms());
  const Rubric rubric = choose_rubric(course, chosen_or_stored(choices.rubric, out.rubric()));
  const std::vector<std::string>& names = !choices.exercises.empty() ? choices.exercises
                                          : earlier                  ? earlier->exercises
                                                                     : rubric.exercises();
  Gradebook book = {out};
  book.has_default_rubric = rubric.is_default();
  book.rubrics = rubric.resolve(course, course.select(names));
  book.terms = new_terms(choices, book.rubrics);
  if (earlier) {
    book.terms.seed = choices.seed.value_or(earlier->seed);
    book.terms.timeout_seconds = choices.timeout_seconds.value_or(earlier->timeout_seconds);
  }
  book.terms.device =
      earlier && choices.device.empty() ? earlier->device : choose_device(choices.device).name;

  const fs::path roster = chosen_or_stored(choices.roster, out.roster());
  book.students = list_students(submissions, roster.empty() ? Roster() : Roster(roster));
  if (fs::exists(out.overrides())) {
    book.overrides = read_overrides(out.overrides(), course, book.students, book.rubrics);
  }
  return book;
}

void store_setup(const Course& course, const Choices& choices, Gradebook& book) {
  const OutFolder& out = book.out;
  if (!fs::exists(out.root)) {
    make_folder(out.root);
    close_to_others(out.root);
  }
  write_first_terms(out.terms(), book.terms);
  const Terms first = read_terms(out.terms()).value_or(book.terms);
  book.terms.seed = choices.seed.value_or(first.seed);
  if (choices.device.empty()) {
    book.terms.device = first.device;
  }
  write_bytes(out.terms(), terms_text(book.terms));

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
