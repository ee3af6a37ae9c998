// It compares the files' contents a few times a second, and does not wait for file events: those
// are lost when an editor saves by renaming, and never come from some mounted folders.
#include <poll.h>
#include <unistd.h>

#include "tutor/base/text.hpp"
#include "tutor/cli/commands.hpp"
#include "tutor/student/feedback.hpp"
#include "tutor/student/progress.hpp"
#include "tutor/student/workspace.hpp"
#include "tutor/views/terminal.hpp"

namespace tutor {
namespace {

// A file that cannot be read is a state like any other, which the next save may change.
std::string state_of_files(const Course& course, const Exercise& exercise) {
  try {
    return own_sources(course, exercise).fingerprint();
  } catch (const std::exception& failure) {
    return failure.what();
  }
}

// Waits a moment, and returns the first letter of a line typed meanwhile, or 0.
char wait_for_key() {
  constexpr int interval_ms = 150;
  const bool has_keyboard = isatty(STDIN_FILENO) != 0 && tcgetpgrp(STDIN_FILENO) == getpgrp();
  pollfd keyboard = {has_keyboard ? STDIN_FILENO : -1, POLLIN, 0};
  char line[256] = "";
  if (poll(&keyboard, 1, interval_ms) > 0 && read(STDIN_FILENO, line, sizeof(line)) <= 0) {
    return 'q';
  }
  throw_if_interrupted();
  return line[0];
}

// Returns false if the student quits instead.
bool wait_for_save(const Course& course, const Exercise& exercise, const std::string& checked) {
  print(paint(Colour::dim, "\nWaiting for you to save. For a hint: h, Enter. To quit: q, Enter.") +
        "\n");
  // Two looks must agree, so that a file caught halfway through a save is not judged.
  for (std::string previous = checked;;) {
    const char key = wait_for_key();
    if (key == 'q') {
      return false;
    }
    if (key == 'h') {
      run_hint(exercise.name);
    }
    const std::string current = state_of_files(course, exercise);
    if (current != checked && current == previous) {
      return true;
    }
    previous = current;
  }
}

bool check_and_show(const Course& course, const Exercise& exercise, const Settings& settings) {
  try {
    const ExerciseReport report = check_own(course, exercise, settings);
    print(own_feedback(course, exercise, report, settings));
    return report.status == Status::passed || report.status == Status::skipped;
  } catch (const std::exception& failure) {
    print(cat(failure.what(), "\n"));
    return false;
  }
}

}  // namespace

int run_watch(const std::string& name, const MachineOptions& machine) {
  const Course course = student_course();
  const Exercise* exercise = name.empty() ? next_exercise(course) : &course.find(name);
  const Settings settings = machine.settings();
  while (exercise != nullptr) {
    print(paint(Colour::dim, cat("Checking ", exercise->name, " on ", settings.device.name)) +
          "\n");
    const std::string checked = state_of_files(course, *exercise);
    if (check_and_show(course, *exercise, settings)) {
      exercise = next_exercise(course, exercise - course.exercises.data());
      print("\n");
    } else if (wait_for_save(course, *exercise, checked)) {
      print(stdout_is_terminal() ? "\033[H\033[2J" : "\n");
    } else {
      return 0;
    }
  }
  print(paint(Colour::green, "Every exercise that this machine can run is passed.") + "\n");
  return 0;
}

}  // namespace tutor
