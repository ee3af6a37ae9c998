// verify student NAME: what a student's CTest runs. It is `cltutor check` without its libraries.
#include "common/check.hpp"
#include "tutor/course/own/own_exercises.hpp"
#include "tutor/judging/explanation.hpp"
#include "tutor/report/terminal.hpp"
#include "tutor/running/installation.hpp"

int main(int argc, char** argv) try {
  using namespace tutor;
  if (argc != 3 || std::string(argv[1]) != "student") {
    throw common::UsageError("usage: verify student NAME");
  }
  const Course course = with_own_exercises(load_course(installation().course_root));
  const Exercise& exercise = course.find(argv[2]);
  Settings settings = {choose_device("")};
  settings.cache_dir = user_cache_dir();
  settings.timed = Timed::fast;
  const Sources sources = student_sources(course, exercise, course.root);
  ExerciseReport report = check(course, exercise, sources, settings);
  explain(course, exercise, sources, settings, report);
  print(cat("device: ", settings.device.name, "\n", report_text(report)));
  constexpr int skipped = 77;  // CTest's SKIP_RETURN_CODE.
  return report.status == Status::passed ? 0 : report.status == Status::skipped ? skipped : 1;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
