// Runs a program on its timed case, verifies the result, and says how fast it was.
#pragma once

#include "tutor/running/program.hpp"

namespace tutor {

// The cause of the warning that another try could mend.
inline constexpr const char* machine_busy = "machine_busy";

struct Measurement {
  std::optional<Speed> speed;  // Nothing if there is no figure to rely on; a finding says why.
  Findings findings;
};

// With `judged`, holds the program to the case's limit for this device, if there is one.
Measurement measure(const Program& program, const TimedCase& timed, bool judged);

}  // namespace tutor
