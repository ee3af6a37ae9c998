// Whether the data in memory can steer a kernel.
#pragma once

#include "tutor/probes/simulator/llvm.hpp"

namespace tutor::simulator {

// False only if no address and no branch depends on what global or local memory holds. Such a
// kernel makes the same accesses whatever its input.
bool is_steered_by_data(Value kernel);

}  // namespace tutor::simulator
