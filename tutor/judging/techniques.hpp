// Whether a program uses images, samplers and local memory as its exercise teaches.
#pragma once

#include "tutor/running/program.hpp"

namespace tutor {

Findings find_missing_technique(const Program& program, const Exercise& exercise,
                                const Trace& trace);

// Linear filtering of an integer image is undefined, though most devices quietly ignore it.
Findings find_sampler_misuse(const Program& program, const Trace& trace);

}  // namespace tutor
