// Commands on different queues that use one buffer, with nothing to say which comes first.
#pragma once

#include "tutor/judging/report.hpp"
#include "tutor/running/program.hpp"

namespace tutor {

// Judges the calls, not the result, which a driver may happen to get right.
Findings find_unordered_commands(const Program& program, const Trace& trace);

}  // namespace tutor
