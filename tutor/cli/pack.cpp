#include "tutor/handout/pack.hpp"

#include "tutor/base/text.hpp"
#include "tutor/cli/kit.hpp"
#include "tutor/grading/marks.hpp"
#include "tutor/grading/setup.hpp"
#include "tutor/judging/check.hpp"
#include "tutor/student/workspace.hpp"
#include "tutor/views/terminal.hpp"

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
  return verdict(report);
}

}  // namespace

int run_pack(const PackOptions& options) {
  const Course course = student_course();
  const std::vector<Exercise> exercises = course.select(options.names);
  const std::vector<ExerciseRubric> rubrics = choose_rubric(course, {}).resolve(course, exercises);
  const std::vector<Work> work = pack(course, exercises, course.root, options.out);
  // Before the checks, so that a machine without a device still gives a receipt.
  print(cat("Hand in:  ", short_path(options.out), "\nReceipt:  SHA-256 ", sha256_of(options.out),
            "\n\n"));

  Settings settings = options.machine.settings();
  settings.give_advice = false;
  double total = 0;
  double max = 0;
  for (size_t i = 0; i < exercises.size(); ++i) {
    const std::optional<Sources>& sources = work[i].sources;
    const ExerciseReport report = sources ? check(course, exercises[i], *sources, settings)
                                          : ExerciseReport{exercises[i].name, Status::not_started};
    const Mark points = mark(rubrics[i], report);
    print(cat("  ", padded(report.name, 19), padded(score_text(points.points, points.max), 13),
              remark_on(report, points), "\n"));
    total += points.points;
    max += points.max;
  }
  print(cat("\nProvisional points: ", score_text(total, max),
            ". Grading uses other random inputs.\n"));
  return 0;
}

}  // namespace tutor
