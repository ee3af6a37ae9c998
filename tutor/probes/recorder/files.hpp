// The recorder's own files. It keeps none open: a program may close a descriptor that is not its
// own, and then get the same number for a file of the user's.
#pragma once

#include <string>
#include <string_view>

#include "tutor/probes/saved_launch.hpp"

namespace tutor::recorder {

// Whether this is a user's own program. The recorder then holds back no data, fills no memory and
// waits for nothing.
bool is_observing();
// Of a file in protocol::capture_folder.
std::string capture_path(const std::string& name);

// Shared with the program's other processes, if it is observed.
capture::State& shared_state();
// For a counter in it. Returns the sum.
inline std::uint64_t add_to(std::uint64_t& counter, std::uint64_t amount) {
  return __atomic_add_fetch(&counter, amount, __ATOMIC_RELAXED);
}

// Safe in a signal handler. A failure is counted in the state.
bool append_to_file(const char* path, std::string_view bytes);

// A new file of this size, which stays mapped. Null if there is no room for it.
char* map_new_file(const std::string& path, size_t size);

// So that the tutor finds the files that the kernels stand in.
void note_opened(const char* path);
std::string working_directory();

}  // namespace tutor::recorder
