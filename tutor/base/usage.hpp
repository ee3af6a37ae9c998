// What a running program has taken so far.
#pragma once

#include <cstddef>
#include <vector>

#include "tutor/base/files.hpp"

namespace tutor {

struct Usage {
  size_t resident_bytes = 0;
  size_t threads = 0;
  size_t unlinked_bytes = 0;  // In files that are open but have no name, so no folder shows them.
  bool wants_processor = false;  // A thread is running, or waiting for its turn to.
  std::vector<int> processes;
};

// Of a process and its descendants. It is read from /proc, so it is all 0 except on Linux.
Usage usage_of_tree(int pid);

// Whether every thread of the last process waits for a lock, with no timeout. Only Linux tells.
bool is_deadlocked(const Usage& usage);

// Whether the process is waiting to read its stdin. Only Linux tells.
bool is_reading_input(int pid);

// Each entry counts as a block at least. A folder that cannot be looked into counts as too large.
bool holds_more_than(const fs::path& folder, size_t bytes);

}  // namespace tutor
