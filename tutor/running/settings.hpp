// How programs are built and run during a check.
#pragma once

#include <cstdint>
#include <optional>

#include "tutor/base/parallel.hpp"
#include "tutor/base/process.hpp"
#include "tutor/running/devices.hpp"

namespace tutor {

// Whose speed is measured. Only that of a _fast exercise is ever judged.
enum class Timed { none, fast, all };

struct Settings {
  Device device;
  std::uint64_t seed = 1;
  // Processor time for one run. A program that waits instead gets six times as long on the clock.
  int timeout_seconds = 15;
  int jobs = usable_cores();
  // Makes the device call itself a GPU or a CPU, for a program with a kernel for each.
  std::optional<bool> pose_as_gpu;
  // Whether to spend runs on the warnings unchecked_error and not_portable.
  bool give_advice = true;
  Timed timed = Timed::none;
  size_t memory_bytes = Limits().memory_bytes;   // What `execute` allows. Timed inputs suit it.
  fs::path locks;                                // Empty: checks do not take turns at the device.
  fs::path oclgrind = find_program("oclgrind");  // Empty: memory is not checked.
  fs::path cache_dir;                            // Empty: compile every time.
  // Everything that touches a student's code goes through this: the compiler too.
  Executor execute = run_process;
};

}  // namespace tutor
