// Runs the small cases under Oclgrind, which sees every access that a kernel makes.
#pragma once

#include "tutor/running/program.hpp"

namespace tutor {

struct Simulation {
  Findings findings;
  std::string obstacle;  // Why the kernels were not all watched. Empty if they were.
};

// Stops at the first case with a finding.
Simulation simulate(const Program& program, const std::vector<const Case*>& cases,
                    const std::atomic<bool>* cancelled = nullptr);

}  // namespace tutor
