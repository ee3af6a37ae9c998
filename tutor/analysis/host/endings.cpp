#include <csignal>
#include <map>

#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/host/host.hpp"

namespace tutor {
namespace {

// The call that was under way when the run ended, if any.
const Call* unfinished_call(const Trace& trace) {
  return trace.first([](const Call& call) { return !call.has(field::status) && !call.is_crash(); });
}

bool waits_for_kernel(const Trace& trace) {
  const Call* waiting = unfinished_call(trace);
  return waiting != nullptr && trace.last_launch() != nullptr && !waiting->is_release();
}

Finding explain_crash(const Record& run) {
  const int signal = run.process.code;
  const std::string what =
      signal == SIGSEGV || signal == SIGBUS ? "it touched memory that is not its own"
      : signal == SIGFPE                    ? "it divided an integer by zero"
      : signal == SIGABRT ? "it aborted, as on an uncaught exception or a damaged heap"
                          : cat("it got signal ", signal);
  Finding finding = {Kind::crash,
                     Cause::host_crash,
                     {run.sources.host.name, 0},
                     cat("The program crashed: ", what, ".")};
  finding.log = excerpt(run.process.err);
  if (const Call* crash = run.trace.first([](const Call& call) { return call.is_crash(); })) {
    finding.where = crash->where;
  }
  const Call* inside = unfinished_call(run.trace);
  if (finding.where.line != 0 && inside != nullptr) {
    finding.cause = Cause::crash_in_call;
    finding.details = {cat("It was inside ", inside->function,
                           ". Check each pointer and size that it is given, and that its objects "
                           "are not yet released.")};
  } else if (finding.where.line == 0 && waits_for_kernel(run.trace)) {
    finding.cause = Cause::kernel_crash;
    finding.where = {run.sources.kernel.name, 0};
    finding.details = {
        "It happened on one of the driver's threads: in the kernel, or in a copy to or from too "
        "little host memory."};
  }
  return finding;
}

// The call that made a user event which was never set, and which a command or the host waits for.
const Call* awaited_user_event(const Trace& trace) {
  std::map<std::uint64_t, const Call*> unset;
  std::map<std::uint64_t, const Call*> awaited;
  for (const Call& call : trace.calls) {
    if (call.function == "clCreateUserEvent") {
      unset[call.get(field::made)] = &call;
    } else if (call.function == "clSetUserEventStatus") {
      unset.erase(call.get(field::object));
      awaited.erase(call.get(field::object));
    }
    for (const std::uint64_t event : call.get(field::wait_list)) {
      if (const auto known = unset.find(event); known != unset.end()) {
        awaited.insert(*known);
      }
    }
  }
  return awaited.empty() ? nullptr : awaited.begin()->second;
}

Finding explain_timeout(const Record& run, int timeout_seconds) {
  const std::string stopped =
      run.process.is_deadlocked
          ? "It was stopped, as all its threads were asleep, each waiting for another."
          : cat("It was stopped after ", timeout_seconds, " s (see --timeout).");
  const Call* waiting = unfinished_call(run.trace);
  if (const Call* made = waiting != nullptr ? awaited_user_event(run.trace) : nullptr) {
    return {Kind::timeout,
            Cause::user_event_not_set,
            made->where,
            cat("This user event has not been set, so the ", waiting->function,
                in_line(waiting->where, made->where), " waits for ever."),
            {"Call clSetUserEventStatus before waiting for a command that depends on the event.",
             stopped}};
  }
  if (run.process.is_deadlocked) {
    return {
        Kind::timeout,
        Cause::deadlock,
        waiting != nullptr ? waiting->where : Location{run.sources.host.name, 0},
        cat("The program hangs", waiting != nullptr ? " in " + waiting->function : "",
            ": it is in a deadlock."),
        {stopped + " On a CPU device, a kernel's access out of bounds can do that to the driver."}};
  }
  if (waits_for_kernel(run.trace)) {
    return {Kind::timeout,
            Cause::kernel_never_ends,
            {run.sources.kernel.name, 0},
            "The kernel does not finish. Does every loop in it move towards its end?",
            {stopped}};
  }
  if (run.trace.calls.empty()) {
    return {Kind::timeout,
            Cause::host_never_ends,
            {run.sources.host.name, 0},
            "The host program does not finish.",
            {stopped}};
  }
  const Call& last = run.trace.calls.back();
  return {Kind::timeout,
          Cause::host_never_ends,
          last.where,
          cat("The host program does not finish. Its last OpenCL call was this ", last.function,
              last.has(field::status) ? ": look for a loop after it." : ", which never returned."),
          {stopped}};
}

// The program gave up straight after a list was filled for it, so it took that to be empty.
const Call* list_taken_as_empty(const Trace& trace) {
  const Call* last = trace.calls.empty() ? nullptr : &trace.calls.back();
  return last != nullptr && last->function == "clGetPlatformIDs" && last->succeeded() &&
                 last->get(field::room) != 0
             ? last
             : nullptr;
}

Finding explain_stop(const Record& run, int timeout_seconds) {
  const Location host = {run.sources.host.name, 0};
  Finding finding;
  switch (run.process.ending) {
    case Ending::signalled:
      return explain_crash(run);
    case Ending::timed_out:
    case Ending::cancelled:
      return explain_timeout(run, timeout_seconds);
    case Ending::printed_too_much:
      finding = {Kind::timeout, Cause::output_flood, host,
                 "The program was stopped for printing too much. Look for a loop that never ends, "
                 "or a printf in the kernel, which runs once for every work-item."};
      finding.log = excerpt(run.process.out.size() > run.process.err.size() ? run.process.out
                                                                            : run.process.err);
      return finding;
    case Ending::used_too_much:
      return {Kind::crash, Cause::resource_limit, host,
              "The program was stopped for using too much memory, disk or too many threads."};
    case Ending::exited:
      break;
  }
  if (const Call* listing = list_taken_as_empty(run.trace)) {
    return {Kind::crash,
            Cause::empty_list,
            listing->where,
            "This call finds a platform, but the program asks none for its devices, and gives up.",
            {"Is the list still empty? A vector's reserve() leaves its size at 0: use resize(), or "
             "give it its size when you make it."}};
  }
  finding = Finding{Kind::crash, Cause::exit_code, host,
                    cat("The program gave up, with exit code ", run.process.code, ".")};
  finding.log = excerpt(run.process.err.empty() ? run.process.out : run.process.err);
  return finding;
}

}  // namespace

std::optional<Finding> find_open_task(const Record& run) {
  if (!run.open_task) {
    return std::nullopt;
  }
  return Finding{Kind::unwritten_output, Cause::open_todo, run.open_task->where,
                 excerpt(run.open_task->text) + "."};
}

Findings explain_ending(const Record& run, int timeout_seconds) {
  Findings findings = find_use_after_release(run.trace);
  if (findings.empty() || run.process.ending != Ending::signalled) {
    findings.push_back(explain_stop(run, timeout_seconds));
  }
  return findings;
}

}  // namespace tutor
