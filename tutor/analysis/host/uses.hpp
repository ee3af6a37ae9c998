// Which bytes of which memory each command of a run reads and writes.
#pragma once

#include <utility>
#include <vector>

#include "tutor/running/record.hpp"

namespace tutor {

struct Use {
  // A handle and the call that made it, which is null for a library's. Never a sub-buffer.
  using Memory = std::pair<std::uint64_t, const Call*>;

  const Call* call;
  Memory memory;
  bool writes;
  std::uint64_t start = 0, end = UINT64_MAX;
  bool is_exact = false;  // If not, it is all that a launch may use.
  bool is_whole_copy = false;
};

// In the order of the calls. A launch's are exact if the run was simulated.
std::vector<Use> uses_of_memory(const Record& run);

}  // namespace tutor
