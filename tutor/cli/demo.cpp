#include <algorithm>
#include <mutex>

#include "tutor/base/text.hpp"
#include "tutor/cli/commands.hpp"
#include "tutor/judging/case_run.hpp"
#include "tutor/judging/check.hpp"
#include "tutor/judging/output/comparison.hpp"
#include "tutor/judging/references.hpp"
#include "tutor/report/documents/gallery.hpp"
#include "tutor/report/terminal.hpp"
#include "tutor/student/workspace.hpp"

namespace tutor {
namespace {

std::string problem_with(const Program& program, const Case& demo, Exhibit& exhibit) {
  if (program.compiled().executable.empty()) {
    return "it does not compile";
  }
  const Run run = run_case(program, demo);
  if (!run.output) {
    return "it gives no output";
  }
  for (const InputFile& input : demo.inputs) {
    if (input.positional) {
      exhibit.inputs.push_back(preview(input.grid, *input.format));
    }
  }
  exhibit.output = preview(*run.output, *demo.output);
  return run.gives(demo.expect(demo)) ? "" : "its output is wrong";
}

void fill(Exhibit& exhibit, const Course& course, const Exercise& exercise,
          const Settings& settings) {
  const Case demo = spec_to_judge(course, exercise, settings).demo;
  exhibit.command = trim(trim(cat(exercise.name, " ", join(demo.options, " "))) + " " + demo.data);
  // A hand-out has no solutions, so its gallery shows the student's own work.
  const bool solutions = course.has_solution(exercise);
  const Sources sources =
      solutions ? solution_sources(course, exercise) : own_sources(course, exercise);
  if (const std::optional<std::string> missing = missing_requirement(exercise, settings.device)) {
    exhibit.problem = "skipped. " + *missing;
    return;
  }
  if (is_untouched(course, exercise, sources)) {
    exhibit.problem = "not started";
    return;
  }
  const std::string problem = problem_with(Program(sources, settings), demo, exhibit);
  if (!problem.empty()) {
    exhibit.problem = cat("failed: ", problem, ". See ./cltutor check ",
                          solutions ? "--solutions " : "", exercise.name);
  }
  exhibit.failed = !problem.empty();
}

}  // namespace

int run_demo(const DemoOptions& options) {
  const Course course = course_of_solutions();
  const std::vector<Exercise> exercises = course.select(options.names);
  const Settings settings = options.machine.settings();
  print(cat("device: ", settings.device.name, "\n"));

  std::vector<Exhibit> exhibits(exercises.size());
  bool all_well = true;
  std::mutex mutex;
  std::vector<std::string> lines(exercises.size());
  size_t printed = 0;
  parallel_for(exercises.size(), settings.jobs, [&](size_t i) {
    const Exercise& exercise = exercises[i];
    const auto first = std::find_if(exercises.begin(), exercises.end(), [&](const Exercise& other) {
      return other.spec == exercise.spec;
    });
    Exhibit& exhibit = exhibits[i] = {cat(exercise.number(), " ", exercise.name), exercise.teaches};
    exhibit.twin_of = first->name != exercise.name ? first->name : "";
    fill(exhibit, course, exercise, settings);

    const std::lock_guard lock(mutex);
    all_well = all_well && !exhibit.failed;
    lines[i] = cat(padded(exhibit.title, 22),
                   exhibit.problem.empty()
                       ? paint(Colour::green, "verified")
                       : paint(exhibit.failed ? Colour::red : Colour::yellow, exhibit.problem),
                   "\n");
    for (; printed < lines.size() && !lines[printed].empty(); ++printed) {
      print(lines[printed]);
    }
  });
  write_bytes(options.out, gallery_html(exhibits, settings.device.name));
  print(cat("\nOpen the gallery in a browser: ",
            fs::absolute(options.out).lexically_normal().string(), "\n"));
  return all_well ? 0 : 1;
}

}  // namespace tutor
