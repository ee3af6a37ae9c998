// Which bytes of which memory each command of a run reads and writes.
#pragma once

#include <utility>
#include <vector>

#include "tutor/analysis/host/host.hpp"

namespace tutor {

struct Use {
  // A handle and the call that made it, which is null for a library's. Never a sub-buffer.
  using Memory = std::pair<std::uint64_t, const Call*>;
  using Range = std::pair<std::uint64_t, std::uint64_t>;  // Its start and its end.

  const Call* call;
  Memory memory;
  bool writes;
  std::vector<Range> ranges = {{0, UINT64_MAX}};  // In order.
  bool is_exact = false;                          // If not, it is all that a launch may use.
  bool is_whole_copy = false;

  bool overlaps(const Use& other) const;
};

// In the order of the calls.
std::vector<Use> uses_of_memory(const Trace& trace, const Footprints& footprints);

}  // namespace tutor
