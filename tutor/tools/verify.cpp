// What CTest runs. It judges through the same code as `cltutor check`, without CLI11 or JSON.
//
//   verify student NAME          the student's program passes
//   verify solution NAME [TYPE]  the solution passes without a warning, as a cpu or a gpu
//   verify skeleton NAME         a fresh skeleton compiles cleanly, and stops at a TODO
#include "common/check.hpp"
#include "tutor/base/text.hpp"
#include "tutor/judging/check.hpp"
#include "tutor/running/installation.hpp"
#include "tutor/running/program.hpp"
#include "tutor/views/terminal.hpp"

namespace tutor {
namespace {

constexpr int skipped = 77;  // CTest's SKIP_RETURN_CODE.

void require(bool holds, const std::string& otherwise) {
  if (!holds) {
    throw std::runtime_error(otherwise);
  }
}

void verify_host_skeleton(const Course& course, const Exercise& exercise) {
  const Sources skeleton = skeleton_sources(course, exercise);
  const TemporaryFolder folder;
  for (const SourceFile& file : skeleton.all()) {
    write_bytes(folder.path() / file.name, file.text);
  }
  const Compiled compiled =
      compile_to_run(folder.path() / skeleton.host.name, folder.path(), course.sample_dir(),
                     exercise.has("opencv"), folder.path());
  require(!compiled.executable.empty() && compiled.compiler.err.empty(),
          "The skeleton does not compile cleanly:\n" + compiled.compiler.err);
  const ProcessResult run = run_process({{compiled.executable}, folder.path()});
  require(run.ending == Ending::exited && run.code == 1 && contains(run.err, ": TODO: "),
          "The skeleton does not stop at a TODO:\n" + run.err);
}

// Under the solution's host program, with the TODO lines let through.
void verify_kernel_skeleton(const Course& course, const Exercise& exercise,
                            const Settings& settings) {
  Sources sources = solution_sources(course, exercise);
  const std::string skeleton = skeleton_sources(course, exercise).kernel.text;
  if (skeleton == sources.kernel.text) {
    return;
  }
  sources.kernel.text = replace_all(skeleton, "TODO(\"", "TODO (\"");
  const Spec spec = course.spec(exercise, settings.seed);
  const Program program(exercise, sources, settings);
  for (const Stage& stage : spec.stages) {
    for (const Case& test : stage.cases) {
      Conditions quickest;
      quickest.simulated = !settings.oclgrind.empty();
      if (test.simulate) {
        const Run run = program.run(test, quickest);
        require(run.process.succeeded() && !contains(run.process.err, "warning"),
                "The kernel's skeleton does not build cleanly:\n" + run.process.err);
        if (!run.gives(test.expect(test))) {
          return;
        }
      }
    }
  }
  require(false, "The kernel's skeleton gives the right results already.");
}

int verify(const std::vector<std::string>& words) {
  if (words.size() < 2 ||
      (words[0] != "student" && words[0] != "solution" && words[0] != "skeleton")) {
    throw common::UsageError("usage: verify student|solution|skeleton NAME [cpu|gpu]");
  }
  const Course course = load_course(installation().course_root);
  const Exercise& exercise = course.find(words[1]);
  Settings settings = {choose_device("")};
  settings.cache_dir = user_cache_dir();
  settings.timed = words[0] == "student" ? Timed::fast : Timed::none;
  if (words.size() > 2) {
    settings.pose_as_gpu = words[2] == "gpu";
  }
  print(cat("device: ", settings.device.name, "\n"));
  if (const std::optional<std::string> missing = missing_requirement(exercise, settings.device)) {
    print(*missing + "\n");
    return skipped;
  }
  if (words[0] == "skeleton") {
    verify_host_skeleton(course, exercise);
    verify_kernel_skeleton(course, exercise, settings);
    return 0;
  }

  const bool is_solution = words[0] == "solution";
  const ExerciseReport report = check(course, exercise,
                                      is_solution ? solution_sources(course, exercise)
                                                  : student_sources(course, exercise, course.root),
                                      settings);
  print(report_text(report));
  const bool simulator_failed = !settings.oclgrind.empty() && !report.memory_checked;
  const bool blemished =
      report.has(Kind::unchecked_error) || report.has(Kind::not_portable) || simulator_failed;
  return report.status == Status::passed && !(is_solution && blemished) ? 0 : 1;
}

}  // namespace
}  // namespace tutor

int main(int argc, char** argv) try {
  return tutor::verify({argv + 1, argv + argc});
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
