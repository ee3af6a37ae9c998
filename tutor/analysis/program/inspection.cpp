#include "tutor/analysis/program/inspection.hpp"

#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/kernel/sightings.hpp"
#include "tutor/analysis/program/abridgement.hpp"
#include "tutor/analysis/program/findings.hpp"

namespace tutor {
namespace {

Findings find_unfinished_read(const Trace& trace) {
  const Call* read = trace.first([](const Call& call) {
    return call.is_download() && call.succeeded() && call.get(field::blocking) == 0 &&
           !call.has(field::delivered);
  });
  if (read == nullptr || !trace.is_whole()) {
    return {};
  }
  return {not_waited_for(*read)};
}

// A program may try something, and go on without it.
Findings find_failure(const Record& real, int timeout_seconds) {
  const Call* failed = call_to_blame(real.trace);
  const bool matters = failed != nullptr && (!real.process.succeeded() || !failed->is_question());
  Findings findings = matters ? find_failed_call(real) : Findings();
  if (findings.empty() && !real.process.succeeded()) {
    findings = find_vector_for_data(real.trace);
  }
  if (findings.empty() && !real.process.succeeded()) {
    findings = explain_ending(real, timeout_seconds);
    findings.back().log.clear();  // The program's own output has just been shown.
  }
  return findings;
}

void inspect_calls(const Record& real, const Record& for_order, ExerciseReport& report) {
  const Location host = {real.sources.host.name, 0};
  if (!real.trace.is_complete) {
    report.findings.push_back(
        {Kind::not_checked, Cause::calls_not_recorded, host,
         real.trace.calls.empty()
             ? "Failed calls, leaks, unfinished reads and the order of commands were not checked: "
               "the calls of a program that is already built cannot be recorded. Name its sources."
             : "Leaks and the order of commands were not checked: the program makes too many "
               "calls."});
  } else if (!real.trace.is_whole()) {
    report.findings.push_back(unknown_call(real.sources, real.trace.unknown_function));
  } else if (real.process.succeeded()) {
    report.releases_checked = true;
    append(report.findings, find_leaks(real.trace));
    append(report.findings, find_lost_host_memory(real.trace));
    append(report.findings, find_unsuited_argument(real.trace));
    append(report.findings, find_unfinished_read(real.trace));
    append(report.findings, find_unordered_commands(for_order));
  }
  if (!has_errors(report.findings)) {
    append(report.findings, find_portability_problems(real));
  }
}

void inspect_kernels(const Record& run, const Record& real, ExerciseReport& report) {
  const Abridgement part = weigh_abridgement(run, real.trace);
  const Findings& faults = part.faults;
  report.findings.insert(report.findings.begin(), faults.begin(), faults.end());
  std::optional<Obstacle> obstacle = find_obstacle(run);
  if (obstacle && part.misled_host && run.process.ending == Ending::exited) {
    obstacle.reset();  // It has found the partial results wrong.
  }
  if (!obstacle && !saw(run, Sight::launch)) {
    obstacle = {"Oclgrind saw no kernel run."};
  }
  report.memory_checked = !obstacle;
  if (obstacle && faults.empty() && real.process.succeeded()) {
    obstacle->is_own = false;  // There are no marks to lose.
    report.findings.push_back(memory_not_checked(run.sources, *obstacle));
  } else if (part.warning) {
    report.findings.push_back(*part.warning);
  }
}

}  // namespace

ExerciseReport report_inspection(const Inspection& runs, const std::string& no_simulator,
                                 int timeout_seconds) {
  ExerciseReport report;
  report.findings = find_failure(runs.real, timeout_seconds);
  const bool is_like_real = runs.simulated && runs.simulated->process.succeeded() &&
                            saw(*runs.simulated, Sight::launch) &&
                            !saw(*runs.simulated, Sight::abridged);
  inspect_calls(runs.real, is_like_real ? *runs.simulated : runs.real, report);
  if (runs.simulated) {
    inspect_kernels(*runs.simulated, runs.real, report);
  } else {
    report.findings.push_back(memory_not_checked(runs.real.sources, {no_simulator}));
  }
  report.status = has_errors(report.findings) ? Status::failed : Status::passed;
  finish(report.findings, runs.real.sources);
  return report;
}

}  // namespace tutor
