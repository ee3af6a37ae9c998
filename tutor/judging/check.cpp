#include "tutor/judging/check.hpp"

#include <algorithm>

#include "tutor/base/text.hpp"
#include "tutor/judging/advice.hpp"
#include "tutor/judging/build_errors.hpp"
#include "tutor/judging/failed_run.hpp"
#include "tutor/judging/kernel_source.hpp"
#include "tutor/judging/lifetimes.hpp"
#include "tutor/judging/provenance.hpp"
#include "tutor/judging/queue_order.hpp"
#include "tutor/judging/simulation.hpp"
#include "tutor/judging/stages.hpp"
#include "tutor/judging/techniques.hpp"
#include "tutor/running/installation.hpp"
#include "tutor/speed/measure.hpp"
#include "tutor/speed/turns.hpp"

namespace tutor {
namespace {

using Attempts = std::vector<Attempt>;

bool has_errors(const Findings& findings) {
  return std::any_of(findings.begin(), findings.end(),
                     [](const Finding& finding) { return is_error(finding.kind); });
}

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
const Attempt* witness(const Attempts& attempts) {
  const auto found = std::find_if(attempts.begin(), attempts.end(), [](const Attempt& attempt) {
    return attempt.passed && attempt.changes_input && is_telling(attempt.test());
  });
  return found != attempts.end() ? &*found : nullptr;
}

void judge_calls(const Program& program, const Exercise& exercise, const Attempts& attempts,
                 ExerciseReport& report) {
  Findings leaks;
  Findings misuse;
  Findings races;
  for (const Attempt& attempt : attempts) {
    if (attempt.run && attempt.run->process.succeeded() && attempt.run->trace.is_complete) {
      report.releases_checked = true;
      leaks = leaks.empty() ? find_leaks(program, attempt.run->trace) : leaks;
      misuse = misuse.empty() ? find_sampler_misuse(program, attempt.run->trace) : misuse;
      races = races.empty() ? find_unordered_commands(program, attempt.run->trace) : races;
    }
  }
  const auto excused = std::find_if(attempts.begin(), attempts.end(),
                                    [](const Attempt& attempt) { return attempt.excused; });
  if (excused != attempts.end()) {
    report.findings.push_back({Kind::not_checked,
                               "too_large_for_images",
                               {program.sources().host.name, 0},
                               cat("The case ", excused->test().name(),
                                   " was left out: the program uses images, and this device's are "
                                   "not that large. Buffers would hold it.")});
  }
  append(report.findings, leaks);
  append(report.findings, misuse);
  append(report.findings, races);

  const Attempt* passed = witness(attempts);
  if (passed != nullptr && passed->run->trace.is_complete) {
    append(report.findings, find_missing_kernel(program, passed->test(), *passed->run));
    if (!report.has(Kind::no_kernel)) {
      append(report.findings, find_missing_technique(program, exercise, passed->run->trace));
    }
    // Advice comes from making a sound program fail. A leak does not get in the way of that.
    const bool is_sound =
        std::all_of(report.findings.begin(), report.findings.end(),
                    [](const Finding& finding) { return finding.kind >= Kind::technique_missing; });
    if (program.settings().give_advice && is_sound) {
      append(report.findings, find_portability_problems(program, passed->test(), *passed->run));
      append(report.findings, find_unchecked_calls(program, passed->test(), *passed->run));
    }
  } else if (passed != nullptr) {
    report.findings.push_back({Kind::not_checked,
                               "calls_not_recorded",
                               {program.sources().host.name, 0},
                               "Leaks, unwritten output and unfinished reads were not checked: the "
                               "program's OpenCL calls could not be recorded."});
  }
}

// What Oclgrind saw happen comes before what can be guessed from the output. Garbage from a stray
// read or a fresh variable can pass for unwritten memory, so that guess goes.
void put_first(const Findings& seen, Findings& findings) {
  const auto is_outdone = [&](const Finding& guess) {
    return !seen.empty() && guess.cause == "reads_unwritten_memory";
  };
  findings.erase(std::remove_if(findings.begin(), findings.end(), is_outdone), findings.end());
  findings.insert(findings.begin(), seen.begin(), seen.end());
}

// A warning may explain a failure in the kernel. By itself it is not worth a finding.
void add_kernel_warning(const Sources& sources, const Trace& trace, Findings& findings) {
  const std::string warning = kernel_warning(sources, trace);
  for (Finding& finding : findings) {
    if (!warning.empty() && finding.where.file == sources.kernel.name) {
      finding.details.push_back(warning);
    }
  }
}

// This driver's fault looks like the student's own: see docs/portability.md.
void add_driver_warning(const Device& device, Findings& findings) {
  for (Finding& finding : findings) {
    if (starts_with(device.name, "llvmpipe") &&
        (finding.kind == Kind::wrong_output || finding.kind == Kind::unwritten_output)) {
      finding.details.emplace_back(
          "The cause may be this driver: llvmpipe stops a work-item's loops after 65,535 rounds in "
          "all. If yours make that many, choose another with --device.");
    }
  }
}

void judge(const Program& program, const Exercise& exercise, const Spec& spec,
           ExerciseReport& report) {
  // Oclgrind has a core to itself while the driver compiles the kernel for the first case.
  Attempts attempts;
  Simulation simulation;
  std::atomic<bool> never_ends = false;
  parallel_for(2, program.settings().jobs, [&](size_t job) {
    if (job == 0) {
      attempts = run_stages(program, spec);
      const Attempt* failure = first_failure(attempts);
      never_ends = failure != nullptr && failure->run->process.ending == Ending::timed_out;
    } else {
      simulation = simulate(program, cases_to_simulate(spec), &never_ends);
    }
  });
  report.stages = stage_results(spec, attempts);

  if (const Attempt* failure = first_failure(attempts)) {
    if (const std::optional<Finding> todo = open_todo_in(program, *failure->run)) {
      report.findings = {*todo};
      return;
    }
    report.findings =
        explain_failed_run(program, *failure->stage, failure->position, *failure->run);
    constexpr size_t largest_simulated = 1 << 14;
    const bool worth_a_look = failure->run->trace.last_launch() != nullptr && !never_ends &&
                              simulation.findings.empty() && !failure->test().simulate &&
                              failure->test().input().values.size() <= largest_simulated;
    if (worth_a_look) {
      simulation.findings = simulate(program, {&failure->test()}).findings;
    }
  }
  put_first(simulation.findings, report.findings);
  if (const Attempt* failure = first_failure(attempts)) {
    add_kernel_warning(program.sources(), failure->run->trace, report.findings);
  }
  report.memory_checked = simulation.obstacle.empty();
  if (!report.memory_checked && !has_errors(report.findings)) {
    report.findings.push_back(
        {Kind::not_checked,
         "memory_not_checked",
         {program.sources().kernel.name, 0},
         "Memory accesses and races were not checked. " + simulation.obstacle});
  }
  judge_calls(program, exercise, attempts, report);
}

void judge_speed(const Program& program, const Exercise& exercise, const Spec& spec,
                 ExerciseReport& report) {
  const Settings& settings = program.settings();
  const bool wanted =
      settings.timed == Timed::all || (settings.timed == Timed::fast && exercise.has("fast"));
  const bool results_right = !report.has(Kind::no_kernel) &&
                             std::all_of(report.stages.begin(), report.stages.end(),
                                         [](const StageResult& stage) { return stage.passed; });
  if (wanted && results_right && spec.timed && !settings.pose_as_gpu) {
    const Measurement measurement = measure(program, *spec.timed, exercise.has("fast"));
    report.speed = measurement.speed;
    append(report.findings, measurement.findings);
  }
}

// Puts the findings in order, and makes each complete and safe to show.
void finish(Findings& findings, const Sources& sources) {
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding& a, const Finding& b) { return a.kind < b.kind; });
  const auto same = [](const Finding& a, const Finding& b) {
    return a.message == b.message && a.where.line == b.where.line;
  };
  findings.erase(std::unique(findings.begin(), findings.end(), same), findings.end());
  for (Finding& finding : findings) {
    for (const SourceFile& file : sources.all()) {
      if (file.name == finding.where.file) {
        finding.path = printable(file.path.empty() ? file.name : short_path(file.path));
        finding.source_line = printable(excerpt(line_text(file.text, finding.where.line)));
        if (file.path.empty() && finding.cause == open_todo) {
          finding.details.push_back(
              cat("No ", file.name, " was found, so this is the skeleton's."));
        }
      }
    }
    finding.message = printable(finding.message.substr(0, 2000));
    finding.log = printable(finding.log);
    std::transform(finding.details.begin(), finding.details.end(), finding.details.begin(),
                   printable);
  }
}

}  // namespace

ExerciseReport check(const Course& course, const Exercise& exercise, const Sources& sources,
                     const Settings& settings) {
  ExerciseReport report = {exercise.name};
  const Spec spec = course.spec(exercise, settings.seed);
  for (const Stage& stage : spec.stages) {
    report.stages.push_back({stage.name});
  }
  if (const std::optional<std::string> missing = missing_requirement(exercise, settings.device)) {
    report.status = Status::skipped;
    report.findings = {
        {Kind::not_checked, "missing_requirement", {sources.host.name, 0}, *missing}};
  } else if (is_untouched(course, exercise, sources)) {
    report.status = Status::not_started;
  } else {
    std::optional<Turn> turn(std::in_place, settings.locks, Turn::Kind::shared);
    const Program program(exercise, sources, settings);
    if (program.compiled().executable.empty()) {
      report.findings = {explain_compile_error(program)};
    } else {
      judge(program, exercise, spec, report);
      turn.reset();
      judge_speed(program, exercise, spec, report);
      add_driver_warning(settings.device, report.findings);
    }
    report.status = has_errors(report.findings) ? Status::failed : Status::passed;
  }
  finish(report.findings, sources);
  return report;
}

std::optional<std::string> missing_library(const Exercise& exercise) {
  if (exercise.has("opencv") && installation().opencv_flags.empty()) {
    return "This exercise needs OpenCV 4. ./cltutor setup --all installs it. If you install "
           "libopencv-imgproc-dev yourself, run ./cltutor setup afterwards.";
  }
  return std::nullopt;
}

std::optional<std::string> missing_requirement(const Exercise& exercise, const Device& device) {
  if (exercise.has("images") && !device.has_images) {
    return cat("This exercise needs image objects, which ", device.name,
               " lacks. Choose another with --device.");
  }
  return missing_library(exercise);
}

}  // namespace tutor
