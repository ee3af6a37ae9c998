// Whether a right result came about in the way that the exercise is there to teach.
#pragma once

#include "tutor/running/program.hpp"

namespace tutor {

// `run` gave the right result for `test`, and that result is not simply the input.
Findings find_missing_kernel(const Program& program, const Case& test, const Run& run);

Findings find_missing_technique(const Program& program, const Exercise& exercise,
                                const Trace& trace);

// Linear filtering of an integer image is undefined, though most devices quietly ignore it.
Findings find_sampler_misuse(const Program& program, const Trace& trace);

}  // namespace tutor
