#include "tutor/student/pack.hpp"

#include <algorithm>

#include "tutor/base/text.hpp"
#include "tutor/cli/commands.hpp"
#include "tutor/judging/check.hpp"
#include "tutor/judging/marks.hpp"
#include "tutor/report/terminal.hpp"
#include "tutor/student/workspace.hpp"

namespace tutor {
namespace {

std::string remark_on(const ExerciseReport& report, const Mark& points) {
  if (report.status == Status::failed) {
    return cat("./cltutor check ", report.name, " says why");
  }
  if (report.status == Status::skipped) {
    return "packed, but this machine cannot check it";
  }
  if (!points.unchecked.empty()) {
    return cat("and perhaps more: this machine cannot check ", join(points.unchecked, " or "));
  }
  return report.targets.empty() ? verdict(report)
                                : cat(verdict(report), " (", judged_kernels(report), ")");
}

}  // namespace

int run_pack(const PackOptions& options) {
  const Course course = student_course();
  const std::vector<Exercise> exercises = course.select(options.names);
  const std::vector<ExerciseRubric> rubrics = choose_rubric(course, {}).resolve(course, exercises);
  const std::vector<Sources> work = pack(course, exercises, course.root, options.out);
  // Before the checks, so that a machine without a device still gives a receipt.
  print(cat("Hand in:  ", short_path(options.out), "\nReceipt:  SHA-256 ", sha256_of(options.out),
            "\n\n"));

  Settings settings = options.machine.settings();
  settings.give_advice = false;
  settings.judges_every_kernel = true;
  double total = 0;
  double max = 0;
  for (size_t i = 0; i < exercises.size(); ++i) {
    const ExerciseReport report = is_untouched(course, exercises[i], work[i])
                                      ? ExerciseReport{exercises[i].name, Status::not_started}
                                      : check(course, exercises[i], work[i], settings);
    const Mark points = mark(rubrics[i], report);
    print(cat("  ", padded(report.name, 19), padded(score_text(points.points(), points.max), 13),
              remark_on(report, points), "\n"));
    total += points.points();
    max += points.max;
  }
  print(cat(
      "\nProvisional points: ", score_text(total, max),
      ". Grading uses other random inputs, and may add marks for a near miss.\n",
      std::any_of(exercises.begin(), exercises.end(), [](const Exercise& one) { return one.own; })
          ? "It may also have hidden stages, which can lower them.\n"
          : ""));
  return 0;
}

}  // namespace tutor
