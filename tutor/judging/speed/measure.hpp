// Runs a program on its timed case, verifies the result, and says how fast it was.
#pragma once

#include "tutor/judging/case_run.hpp"

namespace tutor {

struct Measurement {
  std::optional<Speed> speed;  // Nothing if there is no figure to rely on; a finding says why.
  Findings findings;
};

// For a run at full speed, against a copy that moves `bytes`.
Conditions timed_conditions(size_t bytes);

// With `judged`, holds the program to the case's limit for this device, if there is one.
// The spec must be one that can be timed.
Measurement measure(const Program& program, const Spec& spec, bool judged);

}  // namespace tutor
