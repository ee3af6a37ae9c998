// A kernel's arithmetic, without the work of finding addresses and counting loops.
#pragma once

#include <unordered_set>

#include "tutor/probes/simulator/llvm.hpp"

namespace tutor::simulator {

// The multiply-adds that fit into the time of a division or a function, beyond one.
int extra_instructions(Value instruction);

class Operations {
 public:
  // Takes every instruction of the kernel and its helpers.
  explicit Operations(const std::vector<Value>& code);

  // One for each element, and two for a multiply-add or the time of one. Integers count if they
  // come from memory.
  int in(Value instruction) const;

 private:
  std::unordered_set<Value> data_;
};

}  // namespace tutor::simulator
