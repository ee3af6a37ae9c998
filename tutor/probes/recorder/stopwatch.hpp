// The recorder's own queue, and the copies that a program's speed is measured against.
#pragma once

#include "tutor/probes/recorder/timing.hpp"

namespace tutor::recorder {

// Ends a replay. The program never sees it.
struct CannotTime {};
void require_success(cl_int status);

// Lives as long as the program. Every function may throw CannotTime.
class Stopwatch {
 public:
  // For the context and the device of this queue.
  explicit Stopwatch(cl_command_queue model);

  // Nanoseconds from the start of the first of `count` runs to the end of the last. Waits for it.
  size_t time(const Replayable& command, size_t count = 1) const;

  cl_mem make_buffer(size_t bytes) const;
  Replayable buffer_copy(cl_mem from, cl_mem to, size_t bytes) const;

  // Each moves protocol::timed_bytes, half of them read and half written.
  Replayable driver_copy, kernel_copy;

 private:
  Replayable fastest_kernel_copy(cl_device_id device, cl_mem from, cl_mem to, size_t bytes) const;

  cl_context context_ = nullptr;
  cl_command_queue queue_ = nullptr;
};

}  // namespace tutor::recorder
