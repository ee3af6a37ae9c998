#include "tutor/instructor/grading/examiner.hpp"

#include <algorithm>
#include <random>

#include "tutor/base/text.hpp"
#include "tutor/base/turns.hpp"
#include "tutor/course/skeleton.hpp"
#include "tutor/judging/explanation.hpp"
#include "tutor/judging/halves.hpp"
#include "tutor/judging/secrets.hpp"
#include "tutor/judging/slips.hpp"
#include "tutor/report/documents/html.hpp"
#include "tutor/running/installation.hpp"
#include "tutor/running/simulator_state.hpp"

namespace tutor {
namespace {

[[noreturn]] void blame_machine(const std::string& what) {
  throw std::runtime_error(
      "Nothing was graded, as the fault lies with this machine and not with the students.\n" +
      what);
}

std::string findings_of(const ExerciseReport& report) {
  std::string text;
  for (const Finding& finding : report.findings) {
    text += cat("\n  ", to_string(finding.kind), ": ", finding.message);
    text += finding.log.empty() ? "" : replace_all("\n" + trim(finding.log), "\n", "\n    ");
  }
  return text;
}

// Where our copy lies means nothing to the student.
ExerciseReport without_paths(ExerciseReport report) {
  for (Finding& finding : report.findings) {
    finding.path = printable(finding.where.file);
  }
  return report;
}

}  // namespace

Examiner::Examiner(const Course& course, const Terms& terms, const Device& device,
                   SandboxPolicy policy)
    : course_(course), policy_(std::move(policy)) {
  settings_.device = device;
  settings_.seed = terms.seed;
  settings_.timeout_seconds = terms.timeout_seconds;
  settings_.pose_as_gpu = terms.target.empty() ? device.is_gpu : terms.target == "gpu";
  settings_.jobs = 1;  // It is the submissions that run side by side.
  settings_.give_advice = false;
  settings_.borrows = false;
  settings_.memory_bytes = policy_.memory_bytes;
  settings_.locks = machine_locks();
  policy_.needs_gpu = device.is_gpu;
}

template <typename Job>
auto Examiner::confined(Timed timed, const Job& job) const {
  for (int tries_left = 2;; --tries_left) {
    try {
      Sandbox sandbox(policy_);
      Sandbox apart(policy_);  // Or the solution's kernel would lie in the student's cache.
      Settings settings = settings_;
      settings.execute = sandbox.executor();
      settings.execute_reference = apart.executor();
      settings.timed = timed;
      auto result = job(settings);
      // The same signal may have ended the program, through no fault of its own.
      throw_if_interrupted();
      return result;
    } catch (const MachineFault&) {
      throw_if_interrupted();
      if (tries_left == 0) {
        throw;
      }
    }
  }
}

// The student's half could print the solution's, so no text of these runs is kept.
ExerciseReport Examiner::verdict_on(const Exercise& exercise, const Sources& mixed) const {
  ExerciseReport report = confined(Timed::none, [&](const Settings& settings) {
    return check(course_, exercise, mixed, settings);
  });
  for (Finding& finding : report.findings) {
    finding = {finding.kind,
               finding.cause == Cause::other_oclgrind ? finding.cause : Cause::unknown};
  }
  return report;
}

void Examiner::try_for_part_marks(const ExerciseRubric& rubric, const Sources& sources,
                                  Outcome& outcome) const try {
  if (!outcome.flag.empty() || !can_earn_part_marks(outcome.report)) {
    return;
  }
  const Exercise& exercise = course_.find(rubric.name);
  if (rubric.prices_slips()) {
    outcome.granting_slip = confined(Timed::fast, [&](const Settings& settings) {
      return grant_slip(course_, exercise, sources, settings, outcome.report).granting_slip;
    });
    if (outcome.granting_slip) {
      keep_secrets(course_.spec(exercise, settings_.seed), *outcome.granting_slip);
    }
  }
  const Sources solution = solution_sources(course_, exercise);
  const Sources skeleton = skeleton_sources(course_, exercise);
  const double kernel_lines = lines_asked_for(solution.kernel.text);
  const double host_lines = lines_asked_for(solution.host.text);
  if (rubric.halves == 0 || kernel_lines + host_lines == 0 ||
      !signatures_match(sources, solution)) {
    return;
  }
  // A half that was not asked for, or not begun, earns nothing.
  const auto verdict = [&](SourceFile Sources::*half, double lines, const Sources& mixed) {
    const bool is_begun =
        without_spaces((sources.*half).text) != without_spaces((skeleton.*half).text);
    return lines > 0 && is_begun ? verdict_on(exercise, mixed)
                                 : ExerciseReport{exercise.name, Status::not_started};
  };
  outcome.halves = {verdict(&Sources::kernel, kernel_lines, with_solutions_host(sources, solution)),
                    verdict(&Sources::host, host_lines, with_solutions_kernel(sources, solution)),
                    kernel_lines / (kernel_lines + host_lines)};
} catch (const std::exception&) {
  outcome.flag = "it could not be tried for part marks, as the machine failed: grade again";
}

ExerciseReport Examiner::check_confined(const Exercise& exercise, const Sources& sources,
                                        Timed timed) const {
  ExerciseReport report = confined(
      timed, [&](const Settings& settings) { return check(course_, exercise, sources, settings); });
  return without_paths(std::move(report));
}

void Examiner::explain(const Exercise& exercise, const Sources& sources, Outcome& outcome) const
    try {
  if (outcome.report.status == Status::failed) {
    outcome.report = without_paths(confined(Timed::none, [&](const Settings& settings) {
      ExerciseReport report = outcome.report;
      tutor::explain(course_, exercise, sources, settings, report);
      return report;
    }));
    outcome.html = report_html(outcome.report);
  }
} catch (const std::exception&) {
  return;  // The findings stand as the check gave them.
}

void Examiner::require_working_tools() const {
  // Outside the sandbox first, so that the sandbox is not blamed for a tool that works nowhere.
  if (const std::optional<std::string>& fault = simulator_state(settings_).fault) {
    blame_machine(*fault);
  }
  if (const std::optional<std::string> fault = confined(Timed::none, try_simulator).fault) {
    blame_machine(
        cat("Inside the sandbox: ", *fault,
            "\nIt works outside, so first name any folder that it needs with --visible."));
  }
}

void Examiner::require_solution_passes(const ExerciseRubric& rubric) const {
  const Exercise& exercise = course_.find(rubric.name);
  if (const std::optional<std::string> missing = missing_requirement(exercise, settings_.device)) {
    blame_machine(cat(exercise.name, " cannot run here. ", *missing));
  }
  const ExerciseReport report = check_confined(exercise, solution_sources(course_, exercise),
                                               rubric.speed > 0 ? Timed::fast : Timed::none);
  if (report.status != Status::passed) {
    blame_machine(cat("The solution of ", exercise.name, " fails on ", settings_.device.name, ":",
                      findings_of(report), "\nRun ", own_command(), " doctor. If ", own_command(),
                      " check --solutions ", exercise.name,
                      " passes, the sandbox hides something that it needs: name that folder with "
                      "--visible."));
  }
  std::vector<std::string> unchecked = mark(rubric, report).unchecked;
  if (report.has(Cause::other_oclgrind)) {  // Then those marks are left for a person to give.
    unchecked.erase(std::remove(unchecked.begin(), unchecked.end(), speed_share), unchecked.end());
  }
  if (!unchecked.empty()) {
    blame_machine(cat("The rubric gives marks for ", join(unchecked, " and "), " in ",
                      exercise.name, ", which cannot be checked here:", findings_of(report),
                      "\nFix that, or set the share to 0 in the rubric."));
  }
}

Outcome Examiner::examine(const Exercise& exercise, const Sources& sources) const try {
  ExerciseReport report = check_confined(exercise, sources, Timed::fast);
  keep_secrets(course_.spec(exercise, settings_.seed), report);
  if (report.status == Status::skipped) {
    return outcome_without_check(exercise.name, report.findings.front().message);
  }
  return {report, "", "", report_html(report)};
} catch (const std::exception& failure) {
  return outcome_without_check(exercise.name,
                               printable(cat("it could not be checked: ", failure.what())));
}

std::vector<fs::path> secrets_of(const Course& course) {
  std::vector<fs::path> secrets = {fs::canonical(course.root), own_executable()};
  for (const std::string& name : course.usual) {
    secrets.push_back(fs::canonical(course.solution_dir(course.find(name))));
  }
  return secrets;
}

std::uint64_t fresh_seed() {
  return 1 + std::random_device()() % 999'999'999;
}

std::string replay_command(const Terms& terms, const ExerciseReport& report,
                           const std::string& tutor) {
  const bool usual_time = terms.timeout_seconds == Settings().timeout_seconds;
  return cat(tutor, " check ", report.name,
             report.targets.empty() ? "" : " --as " + to_string(report.targets[0]), " --seed ",
             terms.seed, usual_time ? "" : cat(" --timeout ", terms.timeout_seconds));
}

}  // namespace tutor
