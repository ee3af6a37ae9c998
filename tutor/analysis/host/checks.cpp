// The one list of checks on the calls of a run that went well.
#include "tutor/analysis/host/host.hpp"

namespace tutor {
namespace {

// A library's own objects are not on record, and may have the handles of released ones.
Findings find_late_use(const Record& run) {
  Findings findings = find_use_after_release(run.trace);
  const bool is_sure = !run.sources.uses_opencv ||
                       (!findings.empty() && findings.front().cause == Cause::released_twice);
  return is_sure ? findings : Findings();
}

}  // namespace

Findings find_host_faults(const std::vector<const Record*>& runs) {
  using Check = Findings (*)(const Record&);
  const Check checks[] = {find_late_use, [](const Record& run) { return find_leaks(run.trace); },
                          [](const Record& run) { return find_lost_host_memory(run.trace); },
                          [](const Record& run) { return find_unsuited_argument(run.trace); }};
  Findings all;
  for (const Check check : checks) {
    Findings findings;
    for (auto run = runs.begin(); run != runs.end() && findings.empty(); ++run) {
      findings = check(**run);
    }
    append(all, findings);
  }
  return all;
}

}  // namespace tutor
