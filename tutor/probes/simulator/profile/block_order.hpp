// The order in which a warp whose lanes have parted takes a function's blocks.
#pragma once

#include "tutor/probes/simulator/llvm.hpp"

namespace tutor::simulator {

struct Place {
  Block block;
  bool ends_loop;  // Not the block itself, but where lanes wait to go round the loop that it heads.
};

// Every block comes after those that lead to it, except round a loop, and a loop's blocks stand
// together. A warp that always runs its hindmost lanes therefore joins them as soon as it can.
std::vector<Place> block_order(Value function);

}  // namespace tutor::simulator
