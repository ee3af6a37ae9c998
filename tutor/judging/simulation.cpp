#include "tutor/judging/simulation.hpp"

#include <algorithm>

#include "tutor/base/text.hpp"
#include "tutor/judging/build_errors.hpp"
#include "tutor/judging/kernel_faults.hpp"
#include "tutor/judging/kernel_source.hpp"

namespace tutor {
namespace {

// Which variable it is: one declared as `TYPE NAME;` and next mentioned in `NAME += ...` or in
// `NAME = ... NAME ...`. The line is 0 if there is none.
std::pair<std::string, int> first_use_without_value(const std::string& source) {
  const std::vector<std::string> lines = split(code_only(source), '\n');
  for (size_t declared = 0; declared < lines.size(); ++declared) {
    const std::vector<std::string> words = split(trim(lines[declared]), ' ');
    if (words.size() != 2 || !ends_with(words[1], ";")) {
      continue;
    }
    const std::string name = words[1].substr(0, words[1].size() - 1);
    for (size_t used = declared + 1; used < lines.size(); ++used) {
      const std::string line = replace_all(trim(lines[used]), " ", "");
      if (starts_with(line, name + "+=") ||
          (starts_with(line, name + "=") && contains(line.substr(name.size()), name))) {
        return {name, static_cast<int>(used) + 1};
      }
      if (starts_with(line, name + "=")) {
        break;
      }
    }
  }
  return {"", 0};
}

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
  const Call* launch = run.trace.last_launch();
  const std::string source = launch != nullptr ? run.trace.source_of(*launch) : "";
  if (const auto [name, line] = first_use_without_value(source); line != 0) {
    finding.where = locate_kernel_line(program.sources(), source, line);
    finding.message = cat("The kernel uses ", name, " before giving it a value.");
  }
  return {finding};
}

// Oclgrind can crash over a release in a static object's destructor, having seen all it needs to.
bool ran_its_kernels(const Run& run) {
  const std::vector<Call>& calls = run.trace.calls;
  const auto last = std::find_if(calls.rbegin(), calls.rend(),
                                 [](const Call& call) { return call.function != "crash"; });
  const bool crashed_tidying_up =
      run.process.ending == Ending::signalled && last != calls.rend() && last->is_release() &&
      run.trace.first([](const Call& call) { return call.is_download(); }) != nullptr;
  return run.process.succeeded() || crashed_tidying_up;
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
    if (!ran_its_kernels(run) || contains(run.simulator_log, "FATAL ERROR")) {
      const std::string said = excerpt(run.simulator_log + run.process.err);
      simulation.obstacle = trim("Oclgrind could not run the program. " +
                                 replace_all(said.substr(0, 300), "\n", " "));
    }
  }
  return simulation;
}

}  // namespace tutor
