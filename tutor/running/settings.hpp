// How programs are built and run during a check.
#pragma once

#include <cstdint>
#include <optional>

#include "tutor/base/machine_fault.hpp"
#include "tutor/base/parallel.hpp"
#include "tutor/running/devices.hpp"
#include "tutor/running/installation.hpp"

namespace tutor {

// Whose speed is measured. Only that of a _fast exercise is ever judged.
enum class Timed { none, fast, all };

struct Settings {
  Device device;
  std::uint64_t seed = 1;
  // Processor time for one run. A program that waits instead gets six times as long on the clock.
  int timeout_seconds = 15;
  int jobs = usable_cores();
  // Makes the device call itself a GPU or a CPU, and so demands that kernel of a _fast exercise.
  // If it is not set, `check` judges those that are finished.
  std::optional<bool> pose_as_gpu;
  // Whether to spend runs on the warnings unchecked_error and not_portable.
  bool give_advice = true;
  // Whether the stages after a failed one are run too. Their results only add to the report.
  bool runs_every_stage = true;
  // Whether an exercise's second kernel is judged though the first has failed with right results.
  bool judges_every_kernel = false;
  bool searches = true;  // Whether a failure's explanation tries edits of the program.
  bool borrows = true;   // Whether those may hold the solution's text, which the program can read.
  Timed timed = Timed::none;
  size_t memory_bytes = Limits().memory_bytes;  // What `execute` allows. Timed inputs suit it.
  fs::path locks;                               // Empty: checks do not take turns at the device.
  fs::path oclgrind = find_oclgrind();          // Empty: memory is not checked.
  fs::path cache_dir;                           // Empty: compile every time.
  bool debug_symbols = false;                   // Programs are compiled for gdb.
  // Everything that touches a student's code goes through this: the compiler too.
  Executor execute = run_fairly;
  Executor
      execute_reference;  // For a solution whose output is the reference. By default, the same.
  // Optional. Called, perhaps more than once and from any thread, as soon as a check cannot pass.
  std::function<void()> on_failure;
};

}  // namespace tutor
