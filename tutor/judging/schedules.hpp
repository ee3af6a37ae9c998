// The checks of an exercise whose work-groups pass results to each other within one launch.
#pragma once

#include "tutor/judging/experiments.hpp"

namespace tutor {

struct ScheduledRuns {
  Findings findings;
  // What is news only of a program that is right on the real device: a call or a result that is
  // wrong in small groups even in order, or groups that tell each other nothing.
  Findings if_right;
  std::optional<SkipReason> skip_reason;

  bool never_ends() const;
  bool has_wrong_prefix() const {
    return !findings.empty() && findings.front().cause == Cause::wrong_prefix;
  }
};

// Simulates a case in small work-groups, which take turns in several ways.
ScheduledRuns run_schedules(const Program& program, const Spec& spec);

// For SimulatorSetup::local_bytes.
inline size_t simulated_local_bytes(const Exercise& exercise) {
  return exercise.has(Trait::one_pass) ? promised_local_bytes : 0;
}

// For a program whose results are right. The `usual` runs have had simulated_local_bytes.
Findings find_faults_of_right_program(const Simulation& usual, const ScheduledRuns& scheduled);

}  // namespace tutor
