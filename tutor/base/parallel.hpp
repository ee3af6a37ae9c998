// Independent jobs on several threads.
#pragma once

#include <cstddef>
#include <functional>

namespace tutor {

// The cores that this process may use, at least 1.
int usable_cores();

// Calls job(0) to job(count - 1), started in that order, at most `threads` at a time.
// After an exception no further job starts, and it is thrown again here.
void parallel_for(size_t count, int threads, const std::function<void(size_t)>& job);

}  // namespace tutor
