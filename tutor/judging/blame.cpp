// Finds out whether a fault that shows in the kernel is the host program's.
#include "tutor/analysis/host/host.hpp"
#include "tutor/judging/experiments.hpp"

namespace tutor {
namespace {

// No host program makes a kernel do these.
bool is_the_kernels_own(const Finding& finding) {
  for (const Cause cause : {Cause::missing_barrier, Cause::wrong_fence,
                            Cause::uninitialised_variable, Cause::open_todo}) {
    if (finding.cause == cause) {
      return true;
    }
  }
  return finding.kind < Kind::image_misuse || finding.kind > Kind::wrong_output ||
         finding.kind == Kind::timeout;
}

}  // namespace

void blame_host_if_due(const Program& program, const Program& exchanged, const Case& test,
                       Finding& finding) {
  const Sources& own = program.sources();
  if (finding.where.file != own.kernel.name || is_the_kernels_own(finding) ||
      own.host.text == exchanged.sources().host.text) {
    return;
  }
  const Run model = exchanged.compiled().executable.empty() ? Run() : run_case(exchanged, test);
  const Trace trace = model.gives(test.expect(test)) ? run_case(program, test).trace : Trace();
  const Call* launch = trace.last_launch();
  // The kernel that ran may be one in the host program's own text.
  if (launch == nullptr || !contains(trace.source_of(*launch), trim(own.kernel.text))) {
    return;
  }
  if (finding.kind < Kind::crash) {
    const Simulation simulation = simulate(exchanged, {&test});
    if (simulation.skip_reason || !simulation.findings.empty()) {
      return;
    }
  }

  const std::optional<HostCause> difference = find_difference(trace, model.trace, finding.kind);
  const std::string symptom =
      finding.where.line == 0
          ? finding.message
          : cat("In ", own.kernel.name, ":", finding.where.line, ": ", finding.message);
  finding.details.insert(
      finding.details.begin(),
      "In this case the kernel gives the right result under the solution's host program.");
  finding.message =
      cat(difference ? difference->explanation : "There is a mistake in the host program.", " ",
          symptom);
  finding.where = difference ? difference->call->where : Location{own.host.name, 0};
  if (finding.cause == finding.pattern) {
    finding.cause = difference ? difference->cause : Cause::host_at_fault;
  }
}

}  // namespace tutor
