// How NVIDIA's compiler would carry out an instruction that touches memory.
#pragma once

#include <optional>
#include <unordered_map>

#include "tutor/probes/simulator/llvm.hpp"

namespace tutor::simulator {

struct AccessSite {
  int line = 0;  // An index into Code::lines.
  // A lane moves at most this much in one request: 16 bytes, or what it is known to be aligned to.
  int widest = 16;
  bool reads_constants = false;
  bool is_volatile = false;
  bool merges_lanes = false;  // An atomic whose lanes on one word are served as one.
  // Oclgrind takes the store of a vector apart, element by element. For each of these stores, the
  // size of the vector.
  unsigned whole_vector = 0;
  // Equal where two addresses are worked out from the same variables, with other constants.
  std::uint64_t variables = 0;
};

class SiteFinder {
 public:
  // None for an instruction whose accesses are not modelled, as an image's or printf's.
  std::optional<AccessSite> site_of(Value instruction);

 private:
  std::uint64_t variables_of(Value value);

  std::unordered_map<Value, std::uint64_t> variables_;
};

// The sectors that a warp's load or store of a private array takes. 0 if it is kept in registers.
int private_sectors(Value instruction);
bool is_image_access(Value instruction);

}  // namespace tutor::simulator
