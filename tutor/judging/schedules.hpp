// The checks of an exercise whose work-groups pass results to each other within one launch.
#pragma once

#include "tutor/judging/experiments.hpp"

namespace tutor {

// The first schedule, which holds nothing back.
constexpr size_t in_order = 0;

struct ScheduledRuns {
  Findings findings;
  // A call or a result that is wrong even with the groups in order. That is news only of a program
  // that is right in its own size of work-group.
  Findings in_small_groups;
  std::optional<SkipReason> skip_reason;

  bool never_ends() const;
};

// Simulates a case in small work-groups, which take turns in several ways.
ScheduledRuns run_schedules(const Program& program, const Spec& spec);

// Those of a finding's `culprit->schedule`.
Conditions conditions_for_schedule(size_t schedule);

// For SimulatorSetup::local_bytes.
inline size_t simulated_local_bytes(const Exercise& exercise) {
  return exercise.has(Trait::one_pass) ? promised_local_bytes : 0;
}

// For a program whose results are right. The `usual` runs have had simulated_local_bytes.
Findings find_need_for_large_device(const Simulation& usual, const ScheduledRuns& scheduled);

}  // namespace tutor
