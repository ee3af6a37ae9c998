#include "tutor/grading/examiner.hpp"

#include <random>

#include "tutor/base/text.hpp"
#include "tutor/grading/marks.hpp"
#include "tutor/judging/check.hpp"
#include "tutor/running/installation.hpp"
#include "tutor/speed/turns.hpp"
#include "tutor/views/html.hpp"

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

}  // namespace

Examiner::Examiner(const Course& course, const Terms& terms, const Device& device,
                   SandboxPolicy policy)
    : course_(course), policy_(std::move(policy)) {
  settings_.device = device;
  settings_.seed = terms.seed;
  settings_.timeout_seconds = terms.timeout_seconds;
  settings_.jobs = 1;  // It is the submissions that run side by side.
  settings_.give_advice = false;
  settings_.memory_bytes = policy_.memory_bytes;
  settings_.locks = machine_locks();
  policy_.needs_gpu = device.is_gpu;
}

ExerciseReport Examiner::check_confined(const Exercise& exercise, const Sources& sources,
                                        Timed timed) const {
  Sandbox sandbox(policy_);
  Settings settings = settings_;
  settings.execute = sandbox.executor();
  settings.timed = timed;
  ExerciseReport report = check(course_, exercise, sources, settings);
  // The same signal may have ended the program, through no fault of its own.
  throw_if_interrupted();
  for (Finding& finding : report.findings) {
    // Where our copy lies means nothing to the student.
    finding.path = printable(finding.where.file);
  }
  return report;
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
  if (const std::vector<std::string> unchecked = mark(rubric, report).unchecked;
      !unchecked.empty()) {
    blame_machine(cat("The rubric gives marks for ", join(unchecked, " and "), " in ",
                      exercise.name, ", which cannot be checked here:", findings_of(report),
                      "\nMend that, or set the share to 0 in the rubric."));
  }
}

Outcome Examiner::examine(const Exercise& exercise, const Sources& sources) const try {
  const ExerciseReport report = check_confined(exercise, sources, Timed::fast);
  return {report, "", "", report_html(report)};
} catch (const std::exception& failure) {
  return outcome_without_check(exercise.name,
                               printable(cat("it could not be checked: ", failure.what())));
}

std::vector<fs::path> secrets_of(const Course& course) {
  return {fs::canonical(course.root), own_executable()};
}

std::uint64_t fresh_seed() {
  return 1 + std::random_device()() % 999'999'999;
}

std::string replay_command(const Terms& terms, const std::string& exercise,
                           const std::string& tutor) {
  const bool usual_time = terms.timeout_seconds == Settings().timeout_seconds;
  return cat(tutor, " check ", exercise, " --seed ", terms.seed,
             usual_time ? "" : cat(" --timeout ", terms.timeout_seconds));
}

}  // namespace tutor
