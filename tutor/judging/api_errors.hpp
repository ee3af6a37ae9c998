// Failed OpenCL calls, explained with the arguments that they really had.
#pragma once

#include "tutor/running/program.hpp"

namespace tutor {

Finding explain_failed_call(const Program& program, const Trace& trace, const Call& call);

}  // namespace tutor
