// Whether a right result came from a kernel, and not from the host.
#pragma once

#include "tutor/running/program.hpp"

namespace tutor {

// `run` gave the right result for `test`, and that result is not simply the input.
Findings find_missing_kernel(const Program& program, const Case& test, const Run& run);

}  // namespace tutor
