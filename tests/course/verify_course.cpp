// The tests of each exercise. They judge through the same code as `cltutor check`.
//
//   verify_course solution NAME [TYPE]  the solution passes without a warning, as a cpu or a gpu
//   verify_course skeleton NAME         a fresh skeleton compiles cleanly, and stops at a TODO
#include "common/check.hpp"
#include "tutor/base/text.hpp"
#include "tutor/judging/check.hpp"
#include "tutor/judging/soundness.hpp"
#include "tutor/report/terminal.hpp"
#include "tutor/running/installation.hpp"

namespace tutor {
namespace {

constexpr int skipped = 77;  // CTest's SKIP_RETURN_CODE.

int verify(const std::vector<std::string>& words) {
  if (words.size() < 2 || (words[0] != "solution" && words[0] != "skeleton")) {
    throw common::UsageError("usage: verify_course solution|skeleton NAME [cpu|gpu]");
  }
  const Course course = load_course(installation().course_root);
  const Exercise& exercise = course.find(words[1]);
  Settings settings = {choose_device("")};
  settings.cache_dir = user_cache_dir();
  if (words.size() > 2) {
    settings.pose_as_gpu = words[2] == "gpu";
  }
  print(cat("device: ", settings.device.name, "\n"));
  if (const std::optional<std::string> missing = missing_requirement(exercise, settings.device)) {
    print(*missing + "\n");
    return skipped;
  }
  if (words[0] == "skeleton") {
    const std::optional<Finding> fault =
        find_unfit_skeleton(course, exercise, course.spec(exercise, settings.seed), settings);
    print(fault ? cat(fault->message, "\n", fault->log) : "");
    return fault ? 1 : 0;
  }

  const ExerciseReport report =
      check(course, exercise, solution_sources(course, exercise), settings);
  print(report_text(report));
  const bool simulator_failed = !settings.oclgrind.empty() && !report.memory_checked;
  const bool blemished =
      report.has(Kind::unchecked_error) || report.has(Kind::not_portable) || simulator_failed;
  return report.status == Status::passed && !blemished ? 0 : 1;
}

}  // namespace
}  // namespace tutor

int main(int argc, char** argv) try {
  return tutor::verify({argv + 1, argv + argc});
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
