// The instructions through which the work-groups of a launch tell each other things.
#pragma once

#include "tutor/probes/simulator/llvm.hpp"
#include "tutor/probes/simulator/schedule.hpp"

namespace tutor::simulator {

MessageKind message_of(Value instruction);

// Whether a work-group of the kernel may wait for what another one publishes.
bool looks_at_other_groups(const oclgrind::Kernel& kernel);

}  // namespace tutor::simulator
