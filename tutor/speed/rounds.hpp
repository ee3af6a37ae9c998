// From the recorder's rounds to one timing.
#pragma once

#include <optional>

#include "tutor/running/trace.hpp"
#include "tutor/speed/rule.hpp"

namespace tutor {

// Nothing unless every command of the run was timed.
std::optional<Timing> timing_of(const Trace& trace);

}  // namespace tutor
