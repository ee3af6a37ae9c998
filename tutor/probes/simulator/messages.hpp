// The instructions through which the work-groups of a launch tell each other things.
#pragma once

#include "tutor/probes/simulator/llvm.hpp"

namespace tutor::simulator {

// All are in global memory.
enum class Message {
  none,
  ticket,   // Draws a number from a counter.
  look,     // A volatile load, or an atomic that only reads, such as atomic_or(p, 0).
  publish,  // A volatile store, or any other atomic.
};

Message message_of(Value instruction);

// Whether a work-group of the kernel may wait for what another one publishes.
bool looks_at_other_groups(const oclgrind::Kernel& kernel);

}  // namespace tutor::simulator
