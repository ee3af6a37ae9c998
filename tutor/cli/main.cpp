// The command line. It is the only file that includes CLI11, which is slow to compile.
#include <CLI/CLI.hpp>
#include <csignal>

#include "common/check.hpp"
#include "tutor/cli/commands.hpp"
#include "tutor/cli/kit.hpp"
#include "tutor/running/installation.hpp"

namespace tutor {
namespace {

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", [] { return installation().version; });
    app_.require_subcommand(0, 1);
  }

  // Declares a command, with options that live as long as it does.
  template <typename Options, typename Action>
  std::pair<CLI::App&, Options&> add(const std::string& group, const std::string& name,
                                     const std::string& help, Action action) {
    const auto options = std::make_shared<Options>();
    CLI::App& command = *app_.add_subcommand(name, help)->group(group);
    command.callback([this, options, action] { chosen_ = [=] { return action(*options); }; });
    return {command, *options};
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : 2;
    }
    return chosen_ ? chosen_() : app_.exit(CLI::CallForHelp());
  }

 private:
  CLI::App app_{
      "OpenCL by Hand: exercises in the OpenCL C API, and a checker that explains mistakes.",
      "cltutor"};
  std::function<int()> chosen_;
};

void add_device(CLI::App& command, std::string& device) {
  command
      .add_option("--device", device,
                  "The device; by default CLTUTOR_DEVICE, or else a GPU if there is one")
      ->type_name("N|cpu|gpu|NAME");
}

void add_machine(CLI::App& command, MachineOptions& machine) {
  add_device(command, machine.device);
  command.add_option("--seed", machine.seed, "Makes other random inputs")
      ->type_name("N")
      ->check(CLI::NonNegativeNumber.description(""))
      ->capture_default_str();
  command
      .add_option("--timeout", machine.timeout_seconds,
                  "Seconds of processor time for one run of a program")
      ->type_name("S")
      ->check(CLI::Range(1, 86400).description(""))
      ->capture_default_str();
}

void add_general_commands(CommandLine& line) {
  const std::string group = "For everyone";
  // The cltutor script does the installing and building, and runs CTest. What is left is here.
  auto [setup, setup_device] = line.add<std::string>(
      group, "setup", "Install what is missing, build, and try the devices", run_doctor);
  add_device(setup, setup_device);
  setup.add_flag("--all", "Also install OpenCV and ffmpeg, which one exercise each can use");

  auto [doctor, doctor_device] = line.add<std::string>(
      group, "doctor", "Try each device, and say how to mend what is missing", run_doctor);
  add_device(doctor, doctor_device);
  auto [probe, probe_device] = line.add<std::string>("", "probe", "Run a tiny kernel", run_probe);
  probe.add_option("device", probe_device);

  auto [demo, demo_options] = line.add<DemoOptions>(
      group, "demo", "Run and verify the solutions, and write a gallery", run_demo);
  demo.add_option("names", demo_options.names, "Only these exercises")->type_name("NAME");
  demo.add_option("--out", demo_options.out, "The page to write")
      ->type_name("FILE")
      ->capture_default_str();
  add_machine(demo, demo_options.machine);

  const auto check_solutions = [](const MachineOptions& chosen) {
    return run_check({chosen, {}, true});
  };
  auto [selftest, machine] =
      line.add<MachineOptions>(group, "selftest", "Test the course itself", check_solutions);
  add_machine(selftest, machine);
}

void add_check(CommandLine& line, const std::string& group) {
  auto [check, options] =
      line.add<CheckOptions>(group, "check", "Build, run and judge your programs", run_check);
  check.add_option("names", options.names, "Exercises, by name or number; all if none is given")
      ->type_name("NAME");
  CLI::Option* solutions =
      check.add_flag("--solutions", options.solutions, "Judge the solutions instead");
  check.add_option("--from", options.from, "Judge the files found in this folder instead")
      ->type_name("DIR")
      ->check(CLI::ExistingDirectory.description(""))
      ->excludes(solutions);
  check.add_flag("--json", options.json, "Print the report as JSON");
  add_machine(check, options.machine);
}

void add_bench(CommandLine& line, const std::string& group) {
  auto [bench, options] = line.add<BenchOptions>(
      group, "bench", "Check your programs, and time them against a copy", run_bench);
  bench.add_option("names", options.names, "Exercises; the _fast ones if none is given")
      ->type_name("NAME");
  bench.add_flag("--solutions", options.solutions, "Time the solutions instead");
  bench.add_flag("--json", options.json, "Print the times as JSON");
  add_machine(bench, options.machine);
}

void add_student_commands(CommandLine& line) {
  const std::string group = "For students";
  line.add<int>(group, "list", "Show the exercises and your progress",
                [](int) { return run_list(); });
  add_check(line, group);
  add_bench(line, group);

  using Watch = std::pair<std::string, MachineOptions>;
  auto [watch, watched] = line.add<Watch>(
      group, "watch", "Check whenever you save, and move on when you pass",
      [](const Watch& options) { return run_watch(options.first, options.second); });
  watch
      .add_option("name", watched.first, "Where to start; by default the first exercise not passed")
      ->type_name("NAME");
  add_machine(watch, watched.second);

  auto [hint, hinted] = line.add<std::string>(group, "hint", "Show the next hint", run_hint);
  hint.add_option("name", hinted, "By default the first exercise not passed")->type_name("NAME");

  auto [run, options] = line.add<RunOptions>(
      group, "run", "Build and run your program, with its own output", run_program);
  run.add_flag("--solutions", options.solutions, "Run the solution instead");
  add_device(run, options.device);
  run.add_option("name", options.name, "An exercise, or hello")->type_name("NAME")->required();
  run.add_option("arguments", options.arguments, "Everything after NAME goes to the program")
      ->type_name("ARG");
  run.positionals_at_end();

  auto [reset, name] = line.add<std::string>(
      group, "reset", "Start an exercise afresh; your work is kept aside", run_reset);
  reset.add_option("name", name, "The exercise")->type_name("NAME")->required();
}

void add_pack(CommandLine& line) {
  auto [pack, options] = line.add<PackOptions>(
      "For students", "pack", "Make one archive to hand in, and check it", run_pack);
  pack.add_option("names", options.names, "Only these exercises")->type_name("NAME");
  pack.add_option("--out", options.out, "The archive to write")
      ->type_name("FILE")
      ->capture_default_str();
  add_machine(pack, options.machine);
}

void add_exercises(CLI::App& command, std::vector<std::string>& names) {
  command.add_option("--exercises", names, "Only these exercises")
      ->type_name("A,B")
      ->delimiter(',')
      ->allow_extra_args(false);
}

void add_choices(CLI::App& command, Choices& choices) {
  add_exercises(command, choices.exercises);
  command.add_option("--rubric", choices.rubric, "Points and shares other than the default")
      ->type_name("FILE");
  command
      .add_option("--seed", choices.seed, "For the inputs; by default a fresh one, which is kept")
      ->type_name("N")
      ->check(CLI::NonNegativeNumber.description(""));
  command
      .add_option("--timeout", choices.timeout_seconds,
                  "Seconds of processor time for one run of a program")
      ->type_name("S")
      ->check(CLI::Range(1, 86400).description(""));
}

void add_grade(CommandLine& line, const std::string& group) {
  auto [grade, options] = line.add<GradeOptions>(
      group, "grade", "Grade a class, and write its marks and feedback", run_grade);
  grade
      .add_option("submissions", options.submissions,
                  "A learning platform's download, packed or not")
      ->type_name("PATH")
      ->required();
  grade
      .add_option("--out", options.out,
                  "For the results; a later run here grades only what changed")
      ->type_name("DIR")
      ->required();
  add_choices(grade, options.choices);
  grade.add_option("--roster", options.choices.roster, "The class list, as CSV")->type_name("FILE");
  CLI::Option* only =
      grade.add_option("--only", options.only, "Grade one student again, and show the change")
          ->type_name("STUDENT");
  grade.add_option("--shard", options.shard, "Grade only part I of N")
      ->type_name("I/N")
      ->excludes(only);
  grade.add_option("--jobs", options.jobs, "Submissions at a time")
      ->type_name("N")
      ->check(CLI::Range(1, 4096).description(""))
      ->capture_default_str();
  add_device(grade, options.choices.device);
  grade
      .add_option("--visible", options.visible,
                  "A compiler's or driver's folder for the sandbox to show")
      ->type_name("DIR")
      ->check(CLI::ExistingPath.description(""))
      ->allow_extra_args(false);
  grade.add_flag("--no-sandbox", options.no_sandbox, "Run students' code with all your rights");
}

void add_instructor_commands(CommandLine& line) {
  const std::string group = "For instructors";
  auto [handout, plan] = line.add<HandoutPlan>(
      group, "handout", "Write a course folder without the solutions", run_handout);
  handout.add_option("folder", plan.folder, "The folder to write")->type_name("DIR")->required();
  add_exercises(handout, plan.exercises);
  handout.add_option("--hints", plan.hints, "Give only the first N hints of each exercise")
      ->type_name("N")
      ->check(CLI::NonNegativeNumber.description(""));
  handout.add_option("--rubric", plan.rubric, "For the provisional points that pack shows")
      ->type_name("FILE");
  handout.add_flag("--update", plan.update, "Add to an earlier hand-out; students' files stay");

  add_grade(line, group);

  auto [gradescope, options] = line.add<GradescopeOptions>(
      group, "gradescope", "Build an autograder for Gradescope", run_gradescope);
  gradescope.add_option("zip", options.zip, "The archive to write")->type_name("FILE")->required();
  add_choices(gradescope, options.choices);
  auto [autograde, root] =
      line.add<std::string>("", "autograde", "Grade on Gradescope", run_autograde);
  autograde.add_option("root", root)->required();
}

}  // namespace
}  // namespace tutor

int main(int argc, char** argv) try {
  tutor::catch_interrupts();
  tutor::CommandLine line;
  tutor::add_general_commands(line);
  tutor::add_student_commands(line);
  tutor::add_pack(line);
  tutor::add_instructor_commands(line);
  return line.run(argc, argv);
} catch (const std::exception& failure) {
  return common::report_failure(failure);
} catch (const tutor::Interrupted& interrupted) {
  // Dying of the signal, not just exiting, tells a calling shell script to stop too.
  std::signal(interrupted.signal, SIG_DFL);
  return std::raise(interrupted.signal);
}
