// Where Oclgrind 21.10 would stop or compute a wrong value on a right kernel.
#pragma once

#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {

// Corrects clamp, min and max of an integer vector and a scalar, and adds the functions that the
// optimiser puts into a kernel. Only the first call does anything.
void correct_builtins();

// Keeps the optimiser from joining the two arms of an `if`, which NVIDIA's leaves apart, and from
// summing a loop in 33-bit integers, which Oclgrind cannot run.
void restrain_optimiser();

// The optimiser narrows `switch (x & 3)` to a 2-bit integer, of which Oclgrind keeps 8 bits.
class NarrowIntegers : public oclgrind::Plugin {
 public:
  using Plugin::Plugin;

  void instructionExecuted(const oclgrind::WorkItem* item, const llvm::Instruction* instruction,
                           const oclgrind::TypedValue& result) override;
};

}  // namespace tutor::simulator
