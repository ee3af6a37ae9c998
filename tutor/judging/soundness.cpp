#include "tutor/judging/soundness.hpp"

#include <algorithm>

#include "tutor/base/text.hpp"
#include "tutor/course/markers.hpp"
#include "tutor/judging/case_run.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

Finding fault_in(const SourceFile& solution, const std::string& message,
                 const std::string& log = "") {
  const std::vector<MarkedLine> lines = read_markers(solution.text);
  const auto task = std::find_if(lines.begin(), lines.end(), [](const MarkedLine& line) {
    return line.marker == Marker::task;
  });
  const int before = task != lines.end() ? static_cast<int>(task - lines.begin()) : 0;
  Finding finding = {Kind::compile_error, Cause::unknown, {solution.name, before + 1}, message};
  finding.log = log;
  return finding;
}

std::optional<Finding> check_host(const Course& course, const Sources& solution,
                                  const Sources& skeleton, const Case& test) {
  const TemporaryFolder folder;
  for (const SourceFile& file : skeleton.all()) {
    write_bytes(folder.path() / file.name, file.text);
  }
  const Compiled compiled =
      compile_to_run(folder.path() / skeleton.host.name, folder.path(), course.sample_dir(),
                     skeleton.uses_opencv, folder.path());
  if (compiled.executable.empty() || !compiled.compiler.err.empty()) {
    return fault_in(
        solution.host,
        "The skeleton does not compile cleanly. Declare before a task what later lines use, and "
        "name what only it uses in TASK(...).",
        replace_all(compiled.compiler.err, (folder.path() / "").string(), "the skeleton's "));
  }
  test.write_inputs(folder.path());
  Command command = {{compiled.executable}, folder.path()};
  append(command.words, test.arguments());
  const ProcessResult run = run_process(command);
  if (run.ending != Ending::exited || run.code != 1 || !contains(run.err, ": TODO: ")) {
    return fault_in(
        solution.kernel,
        "The skeleton does not stop at a TODO. Mark what students write with // TASK: and // END.",
        run.err);
  }
  return std::nullopt;
}

// Under the solution's host program, with the TODO lines let through.
std::optional<Finding> check_kernel(const Sources& solution, const Sources& skeleton,
                                    const Spec& spec, const Settings& settings) {
  Sources sources = solution;
  sources.kernel.text = replace_all(skeleton.kernel.text, "TODO(\"", "TODO (\"");
  const Program program(sources, settings);
  Conditions quickest;
  if (!missing_for_simulation(settings)) {
    quickest.simulated = SimulatorSetup();
  }
  for (const Stage& stage : spec.stages) {
    for (const Case& test : stage.cases) {
      if (!test.simulate) {
        continue;
      }
      const Run run = run_case(program, test, quickest);
      if (!run.process.succeeded() || contains(run.process.err, "warning")) {
        return fault_in(solution.kernel,
                        "The kernel's skeleton does not build cleanly. Declare before a task what "
                        "later lines use, or add a // GIVEN: line.",
                        run.process.err);
      }
      if (!run.gives(test.expect(test))) {
        return std::nullopt;
      }
    }
  }
  return fault_in(solution.kernel, "The kernel's skeleton gives the right results already.");
}

}  // namespace

std::optional<Finding> find_unfit_skeleton(const Course& course, const Exercise& exercise,
                                           const Spec& spec, const Settings& settings) {
  const Sources solution = solution_sources(course, exercise);
  const Sources skeleton = skeleton_sources(course, exercise);
  std::optional<Finding> fault =
      check_host(course, solution, skeleton, spec.stages.back().cases.front());
  const bool is_blank_page = !contains(code_only(skeleton.kernel.text), "kernel void");
  return fault || is_blank_page || skeleton.kernel.text == solution.kernel.text
             ? fault
             : check_kernel(solution, skeleton, spec, settings);
}

}  // namespace tutor
