#include "tutor/judging/simulation.hpp"

#include "tutor/base/text.hpp"
#include "tutor/judging/build_errors.hpp"
#include "tutor/judging/kernel_faults.hpp"
#include "tutor/judging/kernel_source.hpp"

namespace tutor {
namespace {

// A compiler often makes an uninitialised variable 0. If the result is right with 0 and wrong with
// garbage, the kernel relies on that.
Findings find_uninitialised(const Program& program, const Case& test, const Expected& expected,
                            Conditions conditions) {
  conditions.poison_variables = true;
  const Run run = program.run(test, conditions);
  if (!run.output || run.gives(expected) || contains(run.simulator_log, "FATAL ERROR")) {
    return {};
  }
  Finding finding = {Kind::wrong_output,
                     "uninitialised_variable",
                     locate_kernel(program.sources(), run.trace),
                     "The kernel uses a variable before giving it a value.",
                     {"The result is right only if the variable happens to start at 0, which "
                      "OpenCL does not promise."},
                     test.name()};
  const Call* build = run.trace.first_successful("clBuildProgram");
  const std::optional<Diagnostic> warning =
      first_diagnostic(build != nullptr ? build->text("log") : "", "warning");
  if (warning && contains(warning->message, "uninitialized")) {
    finding.where = locate_kernel_line(program.sources(), run.trace.source_of(*build),
                                       warning->file, warning->line);
  }
  return {finding};
}

}  // namespace

Simulation simulate(const Program& program, const std::vector<const Case*>& cases,
                    const std::atomic<bool>* cancelled) {
  if (program.settings().oclgrind.empty()) {
    return {{}, "Oclgrind is not installed. ./cltutor setup installs it."};
  }
  Conditions conditions;
  conditions.simulated = true;
  conditions.cancelled = cancelled;
  Simulation simulation;
  for (const Case* test : cases) {
    const Run run = program.run(*test, conditions);
    const Expected expected = test->expect(*test);
    simulation.findings = find_kernel_faults(program, *test, run);
    if (simulation.findings.empty() && test == cases.back() && run.gives(expected)) {
      simulation.findings = find_uninitialised(program, *test, expected, conditions);
    }
    if (!simulation.findings.empty()) {
      return {simulation.findings};
    }
    // A failure of the tool is not the student's.
    if (run.process.ending == Ending::timed_out || run.process.ending == Ending::cancelled) {
      return {{}, "Oclgrind took too long over the program."};
    }
    if (!run.process.succeeded() || contains(run.simulator_log, "FATAL ERROR")) {
      const std::string said = excerpt(run.simulator_log + run.process.err);
      simulation.obstacle = trim("Oclgrind could not run the program. " +
                                 replace_all(said.substr(0, 300), "\n", " "));
    }
  }
  return simulation;
}

}  // namespace tutor
