#include "tutor/analysis/program/inspection.hpp"

#include <algorithm>

#include "tutor/analysis/kernel/events.hpp"
#include "tutor/analysis/program/findings.hpp"
#include "tutor/analysis/program/replays.hpp"

namespace tutor {
namespace {

// A callback takes the data when it has come, even if the program ends before that.
Findings find_unfinished_read(const Trace& trace) {
  std::map<std::uint64_t, std::uint64_t> last_callbacks;
  for (const Call& call : trace.calls) {
    if (call.function == "clSetEventCallback") {
      last_callbacks[call.get(field::object)] = call.position;
    }
  }
  const Call* read = trace.first([&](const Call& call) {
    return call.is_download() && call.succeeded() && call.get(field::blocking) == 0 &&
           !call.has(field::delivered) && last_callbacks[call.get(field::event)] < call.position;
  });
  return read != nullptr ? Findings{not_waited_for(*read)} : Findings();
}

// A driver that is still at work during exit() crashes now and then. The missing wait is the cause.
bool died_in_hasty_exit(const Inspection& runs) {
  return runs.has_begun_exit && runs.real.process.ending == Ending::signalled &&
         !find_unfinished_read(runs.real.trace).empty();
}

void inspect_calls(const Inspection& runs, ExerciseReport& report) {
  const Record& real = runs.real;
  if (!real.trace.is_complete) {
    report.findings.push_back(
        {Kind::not_checked,
         Cause::calls_not_recorded,
         {real.sources.host.name, 0},
         real.trace.calls.empty()
             ? "Nothing was checked: no OpenCL call was seen. If the program makes any, link it "
               "with the shared libOpenCL, and let it keep LD_PRELOAD."
             : cat("Leaks and the order of commands were not checked: the program makes more than ",
                   protocol::most_calls, " calls, or the disk that holds TMPDIR is full.")});
  } else if (!real.trace.is_whole()) {
    report.findings.push_back(unknown_call(real.sources, real.trace.unknown_function));
  } else if (real.process.succeeded() || died_in_hasty_exit(runs)) {
    report.releases_checked = true;
    append(report.findings, with_leaks_as_one(find_host_faults({&real}), real.trace));
    append(report.findings, find_unfinished_read(real.trace));
    append(report.findings, find_unordered_commands(real.trace, replayed_footprints(runs)));
  }
  if (!has_errors(report.findings)) {
    append(report.findings, find_portability_problems(real));
  }
}

// A hang is at the line where the simulator, too, had to stop the last launch that began.
void locate_hang(const Inspection& runs, Finding& hang) {
  const auto last = std::max_element(
      runs.replays.begin(), runs.replays.end(),
      [](const Replay& a, const Replay& b) { return a.positions.back() < b.positions.back(); });
  if (last == runs.replays.end()) {
    return;
  }
  for (const event::Sample* sample : last->run.all<event::Sample>()) {
    if (sample->launch == last->positions.size() && sample->stopped_at) {
      hang.where = locate(last->run, *sample->stopped_at);
      hang.details.push_back(cat("In the simulator, ", last->kernel,
                                 " was still at work in this line when it was stopped."));
      hang.culprit = WorkItem{last->kernel, last->positions.back()};
    }
  }
}

void inspect_kernels(const Inspection& runs, ExerciseReport& report) {
  const Record& real = runs.real;
  const Findings unchecked = runs.no_simulator ? Findings() : find_unchecked_launches(runs);
  if (runs.no_simulator) {
    report.findings.push_back(memory_not_checked(real.sources, {*runs.no_simulator}));
  } else if (runs.replays.empty() && unchecked.empty() && real.process.succeeded() &&
             !real.trace.calls.empty() && !has_errors(report.findings)) {
    report.findings.push_back(memory_not_checked(real.sources, {"No kernel was seen to run."}));
  }
  for (Finding& finding : report.findings) {
    if (finding.cause == Cause::kernel_never_ends) {
      locate_hang(runs, finding);
    }
  }
  const Findings faults = find_replayed_faults(runs);
  report.findings.insert(report.findings.begin(), faults.begin(), faults.end());
  append(report.findings, unchecked);
  report.memory_checked = !runs.replays.empty() && !report.has(Cause::memory_not_checked);
}

}  // namespace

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
  }
  return findings;
}

ExerciseReport report_inspection(const Inspection& runs, int timeout_seconds) {
  ExerciseReport report;
  report.findings = died_in_hasty_exit(runs) ? find_failed_call(runs.real)
                                             : find_failure(runs.real, timeout_seconds);
  inspect_calls(runs, report);
  const bool has_lines = runs.real.trace.any([](const Call& call) { return call.where.line != 0; });
  if (has_errors(report.findings) && !has_lines && runs.real.sources.host.path.empty()) {
    report.findings.front().details.emplace_back(
        "The lines of the calls are known only for C or C++ code that was compiled with -g.");
  }
  inspect_kernels(runs, report);
  report.status = has_errors(report.findings) ? Status::failed : Status::passed;
  finish(report.findings, runs.real.sources);
  if (report.has(Kind::out_of_bounds)) {  // It is the cause, so it comes before its symptom.
    std::stable_partition(report.findings.begin(), report.findings.end(), [](const Finding& any) {
      return any.cause != Cause::after_kernel_fault && any.kind <= Kind::out_of_bounds;
    });
  }
  return report;
}

}  // namespace tutor
