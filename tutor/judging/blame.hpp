// Which of a run's failed OpenCL calls is the one that matters.
#pragma once

#include "tutor/running/trace.hpp"

namespace tutor {

// The first failed call that the program did not make good with a second try. Null if none.
const Call* call_to_blame(const Trace& trace);

}  // namespace tutor
