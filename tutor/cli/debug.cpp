#include <algorithm>
#include <set>

#include "common/check.hpp"
#include "tutor/analysis/program/inspection.hpp"
#include "tutor/base/foreground.hpp"
#include "tutor/cli/commands.hpp"
#include "tutor/judging/check.hpp"
#include "tutor/judging/references.hpp"
#include "tutor/judging/schedule_list.hpp"
#include "tutor/judging/schedules.hpp"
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

// The one that --item names, or else the culprit.
simulator::ItemId announce_item(const DebugOptions& options,
                                const std::optional<WorkItem>& culprit) {
  const bool is_culprit = culprit && options.item.empty();
  simulator::ItemId id = is_culprit ? culprit->id : simulator::ItemId();
  std::copy(options.item.begin(), options.item.end(), id.begin());
  print(
      paragraph(cat("This is work-item (", id[0], ", ", id[1], ", ", id[2], ")",
                    is_culprit ? ", which went wrong" : "",
                    ". Try: next, print NAME, break LINE, continue, list, quit. The line shown is "
                    "the next to run.")));
  return id;
}

// The position of the launch that --launch names, or else of the first.
std::uint64_t chosen_launch(const Inspection& runs, const std::string& wanted) {
  const std::string kernel = wanted.substr(0, wanted.find(':'));
  const size_t number =
      wanted == kernel ? 1 : std::strtoul(&wanted[kernel.size() + 1], nullptr, 10);
  std::map<std::string, std::set<std::uint64_t>> saved;
  for (const Replay& replay : runs.replays) {
    saved[replay.kernel].insert(replay.positions.begin(), replay.positions.end());
  }
  std::vector<std::string> choices;
  for (const auto& [name, positions] : saved) {
    if (name == kernel && number >= 1 && number <= positions.size()) {
      return *std::next(positions.begin(), number - 1);
    }
    choices.push_back(cat(name, ":1", positions.size() > 1 ? cat(" to ", positions.size()) : ""));
  }
  if (!wanted.empty()) {
    throw common::UsageError(
        cat("There is no saved launch ", wanted, ". These were saved: ", join(choices, ", "), "."));
  }
  return runs.replays.front().positions.front();
}

int debug_program(const DebugOptions& options, const Settings& settings) {
  const Program program(options.files(), options.flags, settings);
  if (program.compiled().executable.empty()) {
    print(report_text(report_not_compiled(program)));
    return 1;
  }
  const Capture capture(program, options.capture);
  const Inspection runs = capture.check();
  ExerciseReport report = report_inspection(runs, settings.timeout_seconds);
  report.name = printable(fs::path(program.sources().host.name).stem().string());
  print("\n" + report_text(report));
  if (runs.replays.empty()) {
    print("There is nothing to step through: no launch was saved.\n");
    return 1;
  }
  std::optional<WorkItem> culprit;
  for (const Finding& finding : options.launch.empty() ? report.findings : Findings()) {
    culprit = culprit ? culprit : finding.culprit;
  }
  const std::uint64_t position = culprit ? culprit->launch : chosen_launch(runs, options.launch);
  capture.step(position, announce_item(options, culprit));
  return 0;
}

// Any other program beside a lesson is debugged as one of the student's own.
bool is_exercises_file(const fs::path& file) {
  const std::optional<fs::path> folder = student_folder();
  return folder && lies_inside(file, *folder / "exercises") && student_course().has(file.stem());
}

int debug_exercise(const DebugOptions& options, Settings settings, bool in_kernel) {
  const Course course = student_course();
  const Exercise& exercise = course.find(options.subjects.front());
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
  const std::optional<Target> target = target_to_debug(course, exercise, sources, report, settings);
  settings.pose_as_gpu.reset();
  if (target) {
    settings = settings_for(*target, settings);
  }
  const Program program(sources, settings);
  const Case& test = case_to_debug(spec, finding, in_kernel);
  const TemporaryFolder folder = program.make_folder();
  test.write_inputs(folder.path());
  print(paragraph(cat("The case: ", test.name(),
                      target ? cat(", with the ", kind_name(*target), " kernel.") : ".")));

  Conditions conditions;
  if (in_kernel) {
    const WorkItem item = finding.culprit.value_or(WorkItem());
    if (item.schedule) {
      conditions = conditions_for_schedule(*item.schedule);
    } else {
      conditions.simulated.emplace();
    }
    SimulatorSetup& setup = *conditions.simulated;
    setup.local_bytes = simulated_local_bytes(exercise);
    setup.job = Job::step;
    setup.stepped = {item.kernel, item.launch, announce_item(options, finding.culprit)};
  }
  Command command = program.prepare(test.arguments(), folder.path(), conditions);
  if (!in_kernel) {
    put_under_gdb(command, finding, sources);
  }
  hand_terminal_to(command);
  return 0;
}

}  // namespace

int run_debug(const DebugOptions& options) {
  const Settings settings = options.machine.settings();
  const bool in_kernel = options.kernel || !options.item.empty() || !options.launch.empty();
  if (const std::optional<std::string> missing =
          in_kernel ? missing_for_model(settings) : std::nullopt) {
    throw std::runtime_error(replace_all(*missing, "The GPU model", "The kernel debugger"));
  }
  const bool is_exercise =
      options.names_exercise() ||
      (options.subjects.size() == 1 && is_exercises_file(options.subjects.front()));
  if (is_exercise && (!options.launch.empty() || !options.capture.arguments.empty())) {
    throw common::UsageError("--launch and arguments after -- are for a program of your own.");
  }
  if (!is_exercise && !in_kernel) {
    throw common::UsageError(
        "Add --kernel to step through a kernel of this program. For its host code, use gdb.");
  }
  return is_exercise ? debug_exercise(options, settings, in_kernel)
                     : debug_program(options, settings);
}

}  // namespace tutor
