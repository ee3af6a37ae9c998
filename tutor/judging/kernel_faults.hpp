// Turns what Oclgrind saw in one run into findings: one for each cause, at the kernel's line.
#pragma once

#include "tutor/running/program.hpp"

namespace tutor {

Findings find_kernel_faults(const Program& program, const Case& test, const Run& simulated);

}  // namespace tutor
