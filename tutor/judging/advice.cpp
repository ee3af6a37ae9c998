// Warnings about a program that is right here, but may not be elsewhere or when something fails.
#include <algorithm>
#include <numeric>
#include <set>

#include "tutor/analysis/host/host.hpp"
#include "tutor/base/memo.hpp"
#include "tutor/judging/experiments.hpp"

namespace tutor {
namespace {

// Nothing useful can be done about a failed release, and a failed search for devices is routine.
bool deserves_a_check(const Call& call) {
  return call.succeeded() && !call.is_release() && !call.is_question() &&
         call.function != "clGetDeviceIDs" && call.function != protocol::library_launch &&
         !starts_with(call.function, "clRetain");
}

bool goes_unnoticed(const Program& program, const Case& test, const Run& ordinary,
                    const Call& call) {
  Conditions conditions;
  conditions.failing_call = call.position;
  const Run run = run_case(program, test, conditions);
  const Call* failed = run.trace.first([&](const Call& same) {
    return same.position == call.position && same.function == call.function && same.failed();
  });
  if (failed == nullptr) {
    return false;
  }
  const auto lines = [](const ProcessResult& process) {
    const std::string printed = process.out + process.err;
    return std::count(printed.begin(), printed.end(), '\n');
  };
  if (run.process.succeeded()) {
    const bool took_another_way = run.trace.calls.size() != ordinary.trace.calls.size();
    return !took_another_way && lines(run.process) == lines(ordinary.process);
  }
  // A failed creation returns null, and the program has gone on to use that.
  return call.has(field::made) && run.trace.any([&](const Call& later) {
    return later.position > call.position && !later.succeeded() && !later.is_release() &&
           !later.is_question();
  });
}

Findings make_each_call_fail(const Program& program, const Case& test, const Run& run) {
  constexpr size_t most_tries = 32;
  std::vector<const Call*> calls;
  std::set<std::uint64_t> sites;
  for (const Call& call : run.trace.calls) {
    if (deserves_a_check(call) && calls.size() < most_tries &&
        sites.insert(call.get(field::stack)).second) {
      calls.push_back(&call);
    }
  }
  parallel_for(calls.size(), program.settings().jobs, [&](size_t i) {
    calls[i] = goes_unnoticed(program, test, run, *calls[i]) ? calls[i] : nullptr;
  });
  calls.erase(std::remove(calls.begin(), calls.end(), nullptr), calls.end());
  if (calls.empty()) {
    return {};
  }
  Finding finding = {
      Kind::unchecked_error, Cause::status_ignored, calls[0]->where,
      cat("The status of this ", calls[0]->function,
          " is not checked: when the call is made to fail, the program carries on.")};
  std::vector<std::string> others(calls.size() - 1);
  std::transform(calls.begin() + 1, calls.end(), others.begin(), [&](const Call* call) {
    return cat(call->function, " in line ", call->where.line);
  });
  if (!others.empty()) {
    finding.details = {cat("The same goes for ", join(others, ", "), ".")};
  }
  return {finding};
}

}  // namespace

// That takes a run for each call, and only the host program decides what comes of it. So after an
// edit to the kernel alone, as in most of a `watch`, the last answer stands.
Findings find_unchecked_calls(const Program& program, const Case& test, const Run& run) {
  Sources host = program.sources();
  host.kernel.text.clear();
  std::string key = host.fingerprint();
  for (const Call& call : run.trace.calls) {
    key += cat(" ", call.function, ":", call.where.line);
  }
  static Memo<Findings> answers;
  return answers.get(key, [&] { return make_each_call_fail(program, test, run); });
}

Findings find_fixed_group_size(const Program& program, const Case& test) {
  Conditions tiny;
  tiny.max_group = 1;
  const Run run = run_case(program, test, tiny);
  if (run.gives(test.expect(test))) {
    return {};
  }
  const Call* refused = call_to_blame(run.trace);
  if (refused != nullptr && refused->is_launch()) {
    // The lessons' own sizes, which every GPU allows.
    const std::vector<std::uint64_t> group = refused->get(field::local);
    if (std::accumulate(group.begin(), group.end(), std::uint64_t{1}, std::multiplies<>()) <= 256) {
      return {};
    }
    return {
        {Kind::not_portable, Cause::fixed_group_size, refused->where,
         cat("Some devices refuse a work-group of ", sizes_text(refused->get(field::local)),
             "; many GPUs stop at 256 items. Ask the device, as common::fit_work_group does.")}};
  }
  return {{Kind::not_portable,
           Cause::assumes_group_size,
           {run.sources.kernel.name, 0},
           "The program fails on a device whose work-groups hold 1 item, which OpenCL allows."}};
}

}  // namespace tutor
