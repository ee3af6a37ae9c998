// list, hint and reset.
#include "tutor/student/progress.hpp"

#include <algorithm>

#include "tutor/base/text.hpp"
#include "tutor/cli/commands.hpp"
#include "tutor/student/workspace.hpp"
#include "tutor/views/terminal.hpp"

namespace tutor {
namespace {

std::pair<Colour, std::string> state_of(const Course& course, const Exercise& exercise,
                                        const Standing& standing) {
  const Sources sources = own_sources(course, exercise);
  const bool is_current = standing.fingerprint == sources.fingerprint();
  if (is_current && standing.status == "skipped") {
    return {Colour::dim, "skipped"};
  }
  if (is_untouched(course, exercise, sources)) {
    return {Colour::dim, "not started"};
  }
  if (!is_current) {
    return {Colour::yellow, "to check"};
  }
  if (standing.status == "passed") {
    return {Colour::green, "passed"};
  }
  return {Colour::red, cat("failed ", standing.stages_passed, "/", standing.stages)};
}

}  // namespace

int run_list() {
  const Course course = load_course(student_folder().value_or(own_course().root));
  Progress progress = load_progress(course);
  size_t passed = 0;
  for (const Exercise& exercise : course.exercises) {
    const auto [colour, state] = state_of(course, exercise, progress[exercise.name]);
    passed += state == "passed" ? 1 : 0;
    print(cat(exercise.number(), " ", padded(exercise.name, 19), paint(colour, padded(state, 13)),
              exercise.teaches, "\n"));
  }
  print(cat("\n", passed, " of ", course.exercises.size(), " passed."));
  const Exercise* next = next_exercise(course);
  print(next != nullptr
            ? cat(" Next: ", short_path(course.root / next->lesson_dir() / "README.md"), "\n")
            : "\n");
  return 0;
}

int run_hint(const std::string& name) {
  const Course course = student_course();
  const Exercise* exercise = name.empty() ? next_exercise(course) : &course.find(name);
  if (exercise == nullptr) {
    print("Every exercise is passed. Name one to see its hints.\n");
    return 0;
  }
  const std::vector<std::string> hints = read_hints(course, *exercise);
  size_t shown = 0;
  update_progress(course, *exercise, [&](Standing& standing) {
    shown = std::min<size_t>(std::max(standing.hints_seen, 0) + 1, hints.size());
    standing.hints_seen = static_cast<int>(shown);
  });
  for (size_t i = 0; i < shown; ++i) {
    print(
        cat(paint(Colour::bold, cat("Hint ", i + 1, " of ", hints.size(), " for ", exercise->name)),
            "\n", trim(hints[i]), "\n\n"));
  }
  print(hints.empty() ? cat("This copy of the course has no hints for ", exercise->name, ".\n")
        : shown < hints.size() ? "Ask again for the next one.\n"
                               : "That is the last hint.\n");
  return 0;
}

int run_reset(const std::string& name) {
  const Course course = student_course();
  const Exercise& exercise = course.find(name);
  const std::optional<fs::path> backup = reset_exercise(course, exercise);
  print(cat(exercise.name, " is a fresh skeleton",
            backup ? cat(" again. Your work is kept in ", short_path(*backup))
                   : "; there was no work to keep",
            ".\n"));
  return 0;
}

}  // namespace tutor
