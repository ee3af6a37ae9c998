#include "tutor/judging/check.hpp"

#include <algorithm>

#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/analysis/program/findings.hpp"
#include "tutor/base/turns.hpp"
#include "tutor/judging/efficiency.hpp"
#include "tutor/judging/experiments.hpp"
#include "tutor/judging/output/canvas.hpp"
#include "tutor/judging/output/comparison.hpp"
#include "tutor/judging/references.hpp"
#include "tutor/judging/schedules.hpp"
#include "tutor/judging/speed/measure.hpp"
#include "tutor/judging/stages.hpp"
#include "tutor/judging/targets.hpp"
#include "tutor/running/installation.hpp"
#include "tutor/running/kernel_source.hpp"
#include "tutor/running/probe.hpp"

namespace tutor {
namespace {

using Attempts = std::vector<Attempt>;

std::vector<const Case*> cases_to_simulate(const Spec& spec) {
  std::vector<const Case*> cases;
  for (const Stage& stage : spec.stages) {
    for (const Case& test : stage.cases) {
      if (test.simulate) {
        cases.push_back(&test);
      }
    }
  }
  return cases;
}

// A passed case on which to try the program further. Null if there is none.
const Attempt* representative(const Attempts& attempts) {
  const auto found = std::find_if(attempts.begin(), attempts.end(), [](const Attempt& attempt) {
    return attempt.passed && attempt.changes_input && is_telling(attempt.test());
  });
  return found != attempts.end() ? &*found : nullptr;
}

void judge_calls(const Program& program, const Attempts& attempts, const Simulation& simulation,
                 ExerciseReport& report) {
  std::vector<const Record*> real;
  for (const Attempt& attempt : attempts) {
    if (attempt.run && attempt.run->process.succeeded() && attempt.run->trace.is_whole()) {
      real.push_back(&*attempt.run);
    }
  }
  report.releases_checked = !real.empty();
  append(report.findings, find_host_faults(real));
  // Only the simulator knows which bytes a launch uses.
  std::vector<const Record*> simulated;
  for (const auto& [test, run] : simulation.runs) {
    if (run.saw_launch()) {
      simulated.push_back(&run);
    }
  }
  for (const Record* run : simulated.empty() ? real : simulated) {
    if (const Findings races = find_unordered_commands(run->trace, footprints_of(*run));
        !races.empty()) {
      append(report.findings, races);
      break;
    }
  }

  const Location host = {program.sources().host.name, 0};
  const auto excused = std::find_if(attempts.begin(), attempts.end(),
                                    [](const Attempt& attempt) { return attempt.excused; });
  if (excused != attempts.end()) {
    report.findings.push_back({Kind::not_checked, Cause::too_large_for_images, host,
                               cat("The case ", excused->test().name(),
                                   " was left out: the program uses images, and this device's are "
                                   "not that large. Buffers would hold it.")});
  }
  if (const std::string& unknown = program.compiled().unknown_function; !unknown.empty()) {
    report.findings.push_back(unknown_call(program.sources(), unknown));
  }
}

// How a right result came about.
void judge_means(const Program& program, const Exercise& exercise, const Attempts& attempts,
                 const Simulation& simulation, ExerciseReport& report) {
  const Attempt* passed = representative(attempts);
  if (passed == nullptr) {
    return;
  }
  if (!passed->run->trace.is_complete) {
    report.findings.push_back({Kind::not_checked,
                               Cause::calls_not_recorded,
                               {program.sources().host.name, 0},
                               "Leaks, unwritten output and unfinished reads were not checked: the "
                               "program's OpenCL calls could not be recorded."});
    return;
  }
  append(report.findings, find_missing_kernel(program, *passed, attempts, simulation));
  if (!report.has(Kind::no_kernel) && first_failure(attempts) == nullptr) {
    append(report.findings, find_missing_technique(exercise, attempts, simulation));
    append(report.findings, find_serial_kernel(program, exercise, attempts, simulation));
  }
  // Advice comes from making a sound program fail. A leak does not get in the way of that.
  const bool is_sound =
      std::all_of(report.findings.begin(), report.findings.end(),
                  [](const Finding& finding) { return finding.kind >= Kind::technique_missing; });
  if (program.settings().give_advice && is_sound) {
    append(report.findings, find_portability_problems(*passed->run));
    append(report.findings, find_fixed_group_size(program, passed->test()));
    append(report.findings, find_unchecked_calls(program, passed->test(), *passed->run));
  }
}

// Noise shows a mistake exactly, and a photograph shows what it looks like.
void add_photograph(const Program& program, const Case& photograph, Finding& finding) {
  if (finding.picture && photograph.output->is_picture && photograph.name() != finding.case_name) {
    const Run run = run_case(program, photograph);
    const Expected expected = photograph.expect(photograph);
    if (run.output && !expected.accepts(*run.output)) {
      finding.picture =
          drawing::stacked(*finding.picture, comparison_picture(photograph, expected, *run.output));
    }
  }
}

// What Oclgrind saw happen comes before what can be guessed from the output. Garbage from a stray
// read or a fresh variable can pass for unwritten memory, so that guess goes. So does the crash of
// a CPU's driver, whose heap a kernel has overwritten after a wrong look-back.
void put_first(const Findings& seen, Findings& findings) {
  const auto is_outdone = [&](const Finding& guess) {
    return !seen.empty() && (guess.cause == Cause::reads_unwritten_memory ||
                             (guess.kind == Kind::crash && is_wrong_look_back(seen.front().cause)));
  };
  findings.erase(std::remove_if(findings.begin(), findings.end(), is_outdone), findings.end());
  if (!seen.empty() && !findings.empty() && seen.front().kind == Kind::api_error &&
      findings.front().kind == Kind::api_error) {
    return;  // The driver has refused a call too.
  }
  findings.insert(findings.begin(), seen.begin(), seen.end());
}

// A warning may explain a failure in the kernel. By itself it is not worth a finding.
void add_kernel_warning(const Record& run, Findings& findings) {
  const std::string warning = kernel_warning(run);
  for (Finding& finding : findings) {
    if (!warning.empty() && finding.where.file == run.sources.kernel.name) {
      finding.details.push_back(warning);
    }
  }
}

bool is_about_results(const Finding& finding) {
  return finding.kind == Kind::wrong_output ||
         (finding.kind == Kind::unwritten_output && finding.cause != Cause::open_todo);
}

// This driver's fault looks like the student's own: see docs/portability.md.
void add_driver_warning(const Device& device, Findings& findings) {
  for (Finding& finding : findings) {
    if (starts_with(device.name, "llvmpipe") && is_about_results(finding)) {
      finding.details.emplace_back(
          "The cause may be this driver: llvmpipe stops a work-item's loops after 65,535 rounds in "
          "all. If yours make that many, choose another with --device.");
    }
  }
}

Simulation simulate_small_cases(const Program& program, const Exercise& exercise, const Spec& spec,
                                const std::atomic<bool>* cancelled) {
  Conditions conditions = without_luck();
  if (exercise.has(Trait::images) || exercise.has(Trait::local_memory)) {
    conditions.simulated = tracking();  // It sees the techniques that the result passes through.
  }
  conditions.simulated->local_bytes = simulated_local_bytes(exercise);
  conditions.cancelled = cancelled;
  Simulation simulation = simulate(program, cases_to_simulate(spec), conditions);
  // The schedules have small work-groups too.
  if (simulation.findings.empty() && !exercise.has(Trait::one_pass)) {
    simulation.findings = find_faults_across_groups(program, spec, simulation);
  }
  return simulation;
}

void judge(const Program& program, const Exercise& exercise, const Spec& spec,
           ExerciseReport& report) {
  // Oclgrind has a core to itself while the driver compiles the kernel for the first case.
  Attempts attempts;
  Simulation simulation;
  ScheduledRuns scheduled;
  std::atomic<bool> never_ends = false, is_settled = false;
  // On a single core, whichever can cancel the other goes first.
  const size_t real_job = exercise.has(Trait::one_pass) ? 1 : 0;
  parallel_for(2, program.settings().jobs, [&](size_t job) {
    if (job == real_job) {
      attempts = run_stages(program, spec, &is_settled);
      const Attempt* failure = first_failure(attempts);
      never_ends = failure != nullptr && failure->run->process.ending == Ending::timed_out &&
                   !failure->run->process.is_deadlocked;
      return;
    }
    if (exercise.has(Trait::one_pass)) {
      scheduled = run_schedules(program, spec);
    }
    // An endless wait may hang any other run. Only marks are worth waiting for the stages.
    if (scheduled.never_ends()) {
      is_settled = !program.settings().judges_every_kernel;
    } else {
      simulation = simulate_small_cases(program, exercise, spec, &never_ends);
    }
  });
  if (is_settled) {
    report.findings = scheduled.findings;
    return;
  }
  // What the other runs see of a wrong prefix is only what comes of it.
  if (simulation.findings.empty() || scheduled.has_wrong_prefix()) {
    simulation.findings = scheduled.findings;
  }
  if (!simulation.skip_reason) {
    simulation.skip_reason = scheduled.skip_reason;
  }
  report.stages = stage_results(spec, attempts);

  const Attempt* failure = first_failure(attempts);
  if (failure == nullptr) {
    append(simulation.findings, find_uninitialised(program, simulation));
    if (exercise.has(Trait::one_pass) && simulation.findings.empty() && !simulation.skip_reason) {
      simulation.findings = find_faults_of_right_program(simulation, scheduled);
    }
  } else if (const std::optional<Finding> todo = find_open_task(*failure->run)) {
    report.findings = {*todo};
    return;
  } else {
    report.findings = explain_failed_run(program, *failure, attempts);
    constexpr size_t largest_simulated = 1 << 13;
    const bool worth_a_look = failure->run->trace.last_launch() != nullptr && !never_ends &&
                              simulation.findings.empty() && !failure->test().simulate &&
                              failure->test().size() <= largest_simulated;
    if (worth_a_look) {
      simulation.findings = simulate(program, {&failure->test()}).findings;
    }
    // A case that is too large to have a slice may fail for a reason that a small one shows. And a
    // variable's garbage can differ from run to run, as unwritten memory is made to.
    Finding& guess = report.findings.front();
    if (simulation.findings.empty() &&
        (guess.where.line == 0 || guess.cause == Cause::reads_unwritten_memory)) {
      simulation.findings = find_uninitialised(program, simulation);
    } else if (is_read_before_write(guess.cause)) {
      // Which value a device's garbage spoils first is luck. The simulator's is always the same.
      for (const Finding& seen : find_uninitialised(program, simulation)) {
        guess.where = seen.cause == guess.cause ? seen.where : guess.where;
      }
    }
    if (program.settings().give_advice && simulation.findings.empty()) {
      add_photograph(program, spec.demo, report.findings.front());
    }
  }
  put_first(simulation.findings, report.findings);
  if (std::optional<Finding> layout = find_other_layout(program.sources());
      layout && has_errors(report.findings)) {
    put_in_order(report.findings);
    layout->kind = report.findings.front().kind;
    layout->case_name = report.findings.front().case_name;
    report.findings.insert(report.findings.begin(), *layout);
  }
  if (failure != nullptr) {
    add_kernel_warning(*failure->run, report.findings);
  }

  report.memory_checked = !simulation.skip_reason;
  if (simulation.skip_reason && !has_errors(report.findings)) {
    report.findings.push_back(memory_not_checked(program.sources(), *simulation.skip_reason));
  }
  const std::optional<std::string>& fault = simulator_state(program.settings()).fault;
  if (fault && !simulation.skip_reason && !has_errors(report.findings)) {
    report.findings.push_back(
        {Kind::not_checked,
         Cause::broken_plugin,
         {program.sources().kernel.name, 0},
         "Oclgrind checked memory accesses and races, but the tutor's own checks of kernels were "
         "not made. " +
             *fault});
  }
  judge_calls(program, attempts, simulation, report);
  judge_means(program, exercise, attempts, simulation, report);

  put_in_order(report.findings);
}

bool has_right_results(const ExerciseReport& report) {
  return !report.has(Kind::no_kernel) && report.all_stages_passed();
}

void judge_speed(const Program& program, const Exercise& exercise, const Spec& spec,
                 ExerciseReport& report) {
  const Settings& settings = program.settings();
  const bool wanted =
      settings.timed == Timed::all || (settings.timed == Timed::fast && exercise.has(Trait::fast));
  const bool is_native =
      settings.pose_as_gpu.value_or(settings.device.is_gpu) == settings.device.is_gpu;
  if (wanted && has_right_results(report) && spec.can_be_timed() && is_native) {
    const Measurement measurement = measure(program, spec, exercise.has(Trait::fast));
    report.speed = measurement.speed;
    append(report.findings, measurement.findings);
  }
}

// `report` has the exercise's name and stages so far.
ExerciseReport check_program(const Exercise& exercise, const Spec& spec, const Sources& sources,
                             const Settings& settings, ExerciseReport report) {
  std::optional<Turn> turn(std::in_place, settings.locks, Turn::Kind::shared);
  const Program program(sources, settings);
  if (program.compiled().executable.empty()) {
    report.findings = {explain_compile_error(sources, program.compiled().compiler)};
  } else {
    judge(program, exercise, spec, report);
    if (has_right_results(report)) {
      judge_counts(program, exercise, spec, report);
    }
    turn.reset();
    judge_speed(program, exercise, spec, report);
    add_driver_warning(settings.device, report.findings);
  }
  report.status = has_errors(report.findings) ? Status::failed : Status::passed;
  return report;
}

// What kept a GPU from running a CPU kernel, if nothing else is known to be wrong.
std::optional<std::string> why_gpu_is_unfit(const Device& gpu, const Findings& findings) {
  const auto explains_all = [&](const auto& is_explained) {
    return has_errors(findings) &&
           std::all_of(findings.begin(), findings.end(), [&](const Finding& finding) {
             return !is_error(finding.kind) || is_explained(finding);
           });
  };
  if (explains_all([](const Finding& error) { return error.cause == Cause::out_of_resources; })) {
    return "has no room for it";
  }
  if (explains_all(is_about_results) &&
      try_device(gpu).result == DeviceTrial::Result::cuts_loops_short) {
    return "cuts long loops short";
  }
  return std::nullopt;
}

ExerciseReport check_as(Target target, const Exercise& exercise, const Spec& spec,
                        const Sources& sources, const Settings& chosen,
                        const ExerciseReport& blank) {
  const Settings settings = settings_for(target, chosen);
  ExerciseReport report = check_program(exercise, spec, sources, settings, blank);
  if (settings.device.id != chosen.device.id) {
    report.cpu_device = settings.device.name;
  }
  const std::optional<std::string> unfit = target == Target::cpu && settings.device.is_gpu
                                               ? why_gpu_is_unfit(settings.device, report.findings)
                                               : std::nullopt;
  if (unfit) {
    report = blank;
    report.status = Status::skipped;
    report.findings = {{Kind::not_checked,
                        Cause::no_cpu_device,
                        {sources.kernel.name, 0},
                        cat("The CPU kernel was not judged: ", settings.device.name, " ", *unfit,
                            ", and this machine has no CPU device that works. ./cltutor setup "
                            "installs PoCL, which is one.")}};
  }
  return report;
}

ExerciseReport check_kernels(const Course& course, const Exercise& exercise, const Spec& spec,
                             const Sources& sources, Settings settings,
                             const ExerciseReport& blank) {
  const Sources skeleton = skeleton_sources(course, exercise);
  settings.give_advice = settings.give_advice && !exercise.is_drills;  // Their host is given.
  const Target demanded = settings.pose_as_gpu.value_or(false) ? Target::gpu : Target::cpu;
  if (!has_two_kernels(skeleton)) {
    if (exercise.has(Trait::fast) && settings.pose_as_gpu) {
      return check_as(demanded, exercise, spec, sources, settings, blank);
    }
    settings.pose_as_gpu.reset();
    return check_program(exercise, spec, sources, settings, blank);
  }
  const std::vector<Target> targets =
      settings.pose_as_gpu ? std::vector{demanded} : targets_to_judge(skeleton, sources);
  ExerciseReport whole;
  for (const Target target : targets) {
    ExerciseReport report = check_as(target, exercise, spec, sources, settings, blank);
    report.targets = {target};
    if (target == targets.front()) {
      whole = report;
    } else {
      add_target(whole, report);
    }
    if (whole.status != Status::passed &&
        !(settings.judges_every_kernel && has_right_results(whole))) {
      break;
    }
    settings.give_advice = false;  // It is mostly about the host program, which the kernels share.
  }
  return whole;
}

}  // namespace

ExerciseReport check(const Course& course, const Exercise& exercise, const Sources& sources,
                     const Settings& settings) {
  return check(course, exercise, spec_to_judge(course, exercise, settings), sources, settings);
}

ExerciseReport check(const Course& course, const Exercise& exercise, const Spec& spec,
                     const Sources& sources, const Settings& settings) {
  ExerciseReport report = {exercise.name};
  for (const Stage& stage : spec.stages) {
    report.stages.push_back({stage.name});
  }
  if (const std::optional<std::string> missing = missing_requirement(exercise, settings.device)) {
    report.status = Status::skipped;
    report.findings = {
        {Kind::not_checked, Cause::missing_requirement, {sources.host.name, 0}, *missing}};
  } else if (is_untouched(course, exercise, sources)) {
    report.status = Status::not_started;
  } else {
    report = check_kernels(course, exercise, spec, sources, settings, report);
  }
  finish(report.findings, sources);
  return report;
}

std::optional<std::string> missing_library(const Exercise& exercise) {
  if (exercise.has(Trait::opencv) && installation().opencv_flags.empty()) {
    return "This exercise needs OpenCV 4. ./cltutor setup installs it. If you install "
           "libopencv-imgproc-dev yourself, run ./cltutor setup afterwards.";
  }
  return std::nullopt;
}

std::optional<std::string> missing_requirement(const Exercise& exercise, const Device& device) {
  if (exercise.has(Trait::images) && !device.has_images) {
    return cat("This exercise needs image objects, which ", device.name,
               " lacks. Choose another with --device.");
  }
  return missing_library(exercise);
}

}  // namespace tutor
