#include "tutor/judging/failed_run.hpp"

#include <csignal>
#include <cstdlib>

#include "tutor/base/text.hpp"
#include "tutor/judging/api_errors.hpp"
#include "tutor/judging/arguments.hpp"
#include "tutor/judging/blame.hpp"
#include "tutor/judging/build_errors.hpp"
#include "tutor/judging/kernel_source.hpp"
#include "tutor/judging/lifetimes.hpp"
#include "tutor/judging/wrong_output.hpp"

namespace tutor {
namespace {

// The call that was under way when the run ended, if any.
const Call* unfinished_call(const Trace& trace) {
  return trace.first(
      [](const Call& call) { return !call.has("status") && call.function != "crash"; });
}

bool waits_for_kernel(const Trace& trace) {
  const Call* waiting = unfinished_call(trace);
  return waiting != nullptr && trace.last_launch() != nullptr && !waiting->is_release();
}

Finding explain_crash(const Program& program, const Run& run) {
  const int signal = run.process.code;
  const std::string what =
      signal == SIGSEGV || signal == SIGBUS ? "it touched memory that is not its own"
      : signal == SIGFPE                    ? "it divided an integer by zero"
      : signal == SIGABRT ? "it aborted, as on an uncaught exception or a damaged heap"
                          : cat("it got signal ", signal);
  Finding finding = {Kind::crash,
                     "host_crash",
                     {program.sources().host.name, 0},
                     cat("The program crashed: ", what, ".")};
  finding.log = excerpt(run.process.err);
  if (const Call* crash =
          run.trace.first([](const Call& call) { return call.function == "crash"; })) {
    finding.where = program.locate(*crash);
  }
  const Call* inside = unfinished_call(run.trace);
  if (finding.where.line != 0 && inside != nullptr) {
    finding.cause = "crash_in_call";
    finding.details = {cat("It was inside ", inside->function,
                           ". Check each pointer and size that it is given, and that its objects "
                           "are not yet released.")};
  } else if (finding.where.line == 0 && waits_for_kernel(run.trace)) {
    finding.cause = "kernel_crash";
    finding.where = locate_kernel(program.sources(), run.trace);
    finding.details = {
        "It happened on one of the driver's threads: in the kernel, or in a copy to or from too "
        "little host memory."};
  }
  return finding;
}

Finding explain_timeout(const Program& program, const Run& run) {
  const std::string stopped = cat("It was stopped after ", program.settings().timeout_seconds,
                                  " s of work (see --timeout).");
  if (waits_for_kernel(run.trace)) {
    return {Kind::timeout,
            "kernel_never_ends",
            locate_kernel(program.sources(), run.trace),
            "The kernel does not finish. Does every loop in it move towards its end?",
            {stopped}};
  }
  if (run.trace.calls.empty()) {
    return {Kind::timeout,
            "host_never_ends",
            {program.sources().host.name, 0},
            "The host program does not finish.",
            {stopped}};
  }
  const Call& last = run.trace.calls.back();
  return {Kind::timeout,
          "host_never_ends",
          program.locate(last),
          cat("The host program does not finish. Its last OpenCL call was this ", last.function,
              last.has("status") ? ": look for a loop after it." : ", which never returned."),
          {stopped}};
}

Finding explain_ending(const Program& program, const Run& run) {
  const Location host = {program.sources().host.name, 0};
  Finding finding;
  switch (run.process.ending) {
    case Ending::signalled:
      return explain_crash(program, run);
    case Ending::timed_out:
    case Ending::cancelled:
      return explain_timeout(program, run);
    case Ending::printed_too_much:
      finding = {Kind::timeout, "output_flood", host,
                 "The program was stopped for printing too much. Look for a loop that never ends, "
                 "or a printf in the kernel, which runs once for every work-item."};
      finding.log = excerpt(run.process.out.size() > run.process.err.size() ? run.process.out
                                                                            : run.process.err);
      return finding;
    case Ending::used_too_much:
      return {Kind::crash, "resource_limit", host,
              "The program was stopped for using too much memory, disk or too many threads."};
    case Ending::exited:
      break;
  }
  finding = run.process.succeeded()
                ? Finding{Kind::wrong_output, "no_output_file", host,
                          cat("The program ended without an error, but ", run.output_problem, ".")}
                : Finding{Kind::crash, "exit_code", host,
                          cat("The program gave up, with exit code ", run.process.code, ".")};
  finding.log = excerpt(run.process.err.empty() ? run.process.out : run.process.err);
  return finding;
}

const Call* unwaited_download(const Trace& trace) {
  const auto is_non_blocking = [](const Call& call) {
    return call.is_download() && call.number("blocking") == 0 && !call.failed();
  };
  const Call* never_waited = trace.first(
      [&](const Call& call) { return is_non_blocking(call) && !call.has("delivered"); });
  return never_waited != nullptr ? never_waited : trace.first(is_non_blocking);
}

Findings explain(const Program& program, const Stage& stage, size_t position, const Run& run,
                 const Conditions& conditions) {
  if (const std::optional<Finding> stray = find_stray_handle(program, run.trace)) {
    return {*stray};
  }
  if (const Call* failed = call_to_blame(run.trace)) {
    if (failed->status() == CL_BUILD_PROGRAM_FAILURE ||
        failed->status() == CL_COMPILE_PROGRAM_FAILURE) {
      return explain_kernel_build_error(program, run.trace, *failed);
    }
    // Using a released object can fail in many ways, and the release is the one to mend.
    const Findings misuse = find_use_after_release(program, run.trace);
    return misuse.empty() ? Findings{explain_failed_call(program, run.trace, *failed)} : misuse;
  }
  if (run.output) {
    return {explain_wrong_output(program, stage, position, run, conditions)};
  }
  Findings findings = find_use_after_release(program, run.trace);
  if (findings.empty() || run.process.ending != Ending::signalled) {
    findings.push_back(explain_ending(program, run));
  }
  return findings;
}

}  // namespace

std::optional<Finding> open_todo_in(const Program& program, const Run& run) {
  for (const std::string& line : split(run.process.succeeded() ? "" : run.process.err, '\n')) {
    const size_t label = line.find(": TODO: ");
    const std::vector<std::string> place = split(line.substr(0, label), ':');
    for (const SourceFile& file : program.sources().all()) {
      if (label != std::string::npos && place.size() == 2 &&
          fs::path(place[0]).filename() == file.name) {
        return Finding{Kind::unwritten_output,
                       open_todo,
                       {file.name, std::atoi(place[1].c_str())},
                       excerpt(line.substr(label + 8)) + "."};
      }
    }
  }
  return std::nullopt;
}

Findings explain_failed_run(const Program& program, const Stage& stage, size_t position,
                            const Run& run) {
  const Case& test = stage.cases[position];
  const Call* download =
      run.process.ending == Ending::timed_out ? nullptr : unwaited_download(run.trace);
  Findings findings;
  if (download == nullptr) {
    findings = explain(program, stage, position, run, {});
  } else {
    Conditions waiting;
    waiting.blocking_reads = true;
    const Run waited = program.run(test, waiting);
    if (waited.gives(test.expect(test))) {
      findings = {
          {Kind::unfinished_read,
           "not_waited_for",
           program.locate(*download),
           cat("This ", download->function,
               " does not block, and the program goes on without waiting for it."),
           {"The result is right once the call is made to block. Pass CL_TRUE, or call clFinish or "
            "clWaitForEvents before using the data. clFlush does not wait."}}};
    } else {
      findings = explain(program, stage, position, waited, waiting);
    }
  }
  for (Finding& finding : findings) {
    if (finding.kind != Kind::kernel_build_error && is_error(finding.kind)) {
      finding.case_name = test.name();
    }
  }
  return findings;
}

}  // namespace tutor
