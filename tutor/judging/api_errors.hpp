// Failed OpenCL calls, explained with the arguments that they really had.
#pragma once

#include "tutor/running/program.hpp"

namespace tutor {

// The first failed call that the program did not make good with a second try. Null if none.
const Call* call_to_blame(const Trace& trace);

Finding explain_failed_call(const Program& program, const Trace& trace, const Call& call);

}  // namespace tutor
