// Why a run that did not give the expected result did not.
#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/judging/experiments.hpp"

namespace tutor {
namespace {

const Call* unwaited_download(const Trace& trace) {
  const auto is_non_blocking = [](const Call& call) {
    return call.is_download() && call.get(field::blocking) == 0 && !call.failed();
  };
  const Call* never_waited = trace.first(
      [&](const Call& call) { return is_non_blocking(call) && !call.has(field::delivered); });
  return never_waited != nullptr ? never_waited : trace.first(is_non_blocking);
}

Findings explain_run(const Program& program, const Attempt& failure,
                     const std::vector<Attempt>& attempts, const Run& run,
                     const Conditions& conditions) {
  if (Findings failed = find_failed_call(run); !failed.empty()) {
    return failed;
  }
  if (Findings misdirected = find_vector_for_data(run.trace); !misdirected.empty()) {
    return misdirected;
  }
  if (run.output) {
    return {explain_wrong_output(program, failure, attempts, run, conditions)};
  }
  if (!run.process.succeeded()) {
    return explain_ending(run, program.settings().timeout_seconds);
  }
  Findings findings = find_use_after_release(run.trace);
  findings.push_back(missing_output(run));
  findings.back().log = excerpt(run.process.err.empty() ? run.process.out : run.process.err);
  return findings;
}

}  // namespace

Findings explain_failed_run(const Program& program, const Attempt& failure,
                            const std::vector<Attempt>& attempts) {
  const Case& test = failure.test();
  const Run& run = *failure.run;
  const Call* download =
      run.process.ending == Ending::timed_out ? nullptr : unwaited_download(run.trace);
  Findings findings;
  if (download == nullptr) {
    findings = explain_run(program, failure, attempts, run, {});
  } else {
    Conditions waiting;
    waiting.blocking_reads = true;
    const Run waited = run_case(program, test, waiting);
    if (waited.gives(test.expect(test))) {
      findings = {not_waited_for(*download)};
      findings[0].details[0].insert(0, "The result is right once the call is made to block. ");
    } else {
      findings = explain_run(program, failure, attempts, waited, waiting);
    }
  }
  for (Finding& finding : findings) {
    if (finding.kind != Kind::kernel_build_error && is_error(finding.kind) &&
        finding.case_name.empty()) {
      finding.case_name = test.name();
    }
  }
  return findings;
}

}  // namespace tutor
