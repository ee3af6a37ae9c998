#include <algorithm>

#include "common/check.hpp"
#include "tutor/cli/commands.hpp"
#include "tutor/judging/check.hpp"
#include "tutor/judging/references.hpp"
#include "tutor/judging/targets.hpp"
#include "tutor/report/terminal.hpp"
#include "tutor/running/program.hpp"
#include "tutor/student/workspace.hpp"

namespace tutor {
namespace {

// The failing one, or else one that is small and has something to see.
const Case& case_to_debug(const Spec& spec, const Finding& finding, bool in_kernel) {
  const bool has_own_case = in_kernel && finding.culprit && !finding.culprit->case_name.empty();
  if (const Case* failing =
          find_case(spec, has_own_case ? finding.culprit->case_name : finding.case_name)) {
    return *failing;
  }
  for (const Stage& stage : spec.stages) {
    const auto small = std::find_if(stage.cases.begin(), stage.cases.end(),
                                    [](const Case& test) { return test.simulate; });
    if (small != stage.cases.end()) {
      return *small;
    }
  }
  return spec.demo;
}

void put_under_gdb(Command& command, const Finding& finding, const Sources& sources) {
  const bool has_line = finding.where.file == sources.host.name && finding.where.line != 0;
  const bool crashes = finding.kind == Kind::crash && finding.cause != Cause::exit_code;
  const std::string stop = has_line ? cat(finding.where.file, ":", finding.where.line) : "main";
  print(paragraph(cat("gdb stops at ", crashes ? "the crash" : stop,
                      ". Try: next, print NAME, backtrace, continue, quit.")));
  command.words.insert(command.words.begin(),
                       {"gdb", "--quiet", "-iex", "set print thread-events off", "-iex",
                        "set debuginfod enabled off", "-ex", crashes ? "echo" : "tbreak " + stop,
                        "-ex", "run", "--args"});
}

}  // namespace

int run_debug(const DebugOptions& options) {
  const Course course = student_course();
  const Exercise& exercise = course.find(options.name);
  Settings settings = options.machine.settings();
  const bool in_kernel = options.kernel || !options.item.empty();
  if (const std::optional<std::string> missing =
          in_kernel ? missing_for_model(settings) : std::nullopt) {
    throw std::runtime_error(replace_all(*missing, "The GPU model", "The kernel debugger"));
  }
  if (!in_kernel && find_program("gdb").empty()) {
    throw std::runtime_error("gdb is not installed. On Debian and Ubuntu: sudo apt install gdb");
  }

  settings.timed = Timed::none;
  const Sources sources = own_sources(course, exercise);
  const Spec spec = spec_to_judge(course, exercise, settings);
  const ExerciseReport report = check(course, exercise, spec, sources, settings);
  print(report_text(report));
  const Finding finding = report.status == Status::failed ? report.findings.front() : Finding();
  if (report.status == Status::not_started || report.status == Status::skipped ||
      report.has(Kind::compile_error) || (in_kernel && report.has(Kind::kernel_build_error))) {
    print("There is nothing to step through yet.\n");
    return 1;
  }

  settings.debug_symbols = true;
  settings.cache_dir.clear();  // gdb reads the sources where they were compiled.
  if (!report.targets.empty()) {
    settings = settings_for(report.targets.back(), settings);
  }
  const Program program(sources, settings);
  const Case& test = case_to_debug(spec, finding, in_kernel);
  const TemporaryFolder folder = program.make_folder();
  test.write_inputs(folder.path());
  print(paragraph(cat("The case: ", test.name(), ".")));

  Conditions conditions;
  if (in_kernel) {
    WorkItem item = finding.culprit.value_or(WorkItem());
    if (!options.item.empty()) {
      item.id = {};
      std::copy(options.item.begin(), options.item.end(), item.id.begin());
    }
    conditions.simulated.emplace().stepped = item;
    print(paragraph(cat("This is work-item (", item.id[0], ", ", item.id[1], ", ", item.id[2], ")",
                        finding.culprit && options.item.empty() ? ", which went wrong" : "",
                        ". Try: next, print NAME, break LINE, continue, list, quit. The line shown "
                        "is the next to run.")));
  }
  Command command = program.prepare(test.arguments(), folder.path(), conditions);
  if (!in_kernel) {
    put_under_gdb(command, finding, sources);
  }
  hand_terminal_to(command);
  return 0;
}

}  // namespace tutor
