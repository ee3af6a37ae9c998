// Child processes that are watched, limited, and never left behind.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tutor/base/files.hpp"
#include "tutor/base/interrupts.hpp"

namespace tutor {

struct Limits {
  // Processor time is what ends an endless loop, as a busy machine does not stretch it.
  int cpu_seconds = 120;
  int wall_seconds = 600;
  size_t printed_bytes = size_t{4} << 20;
  size_t file_bytes = size_t{2} << 30;
  // Resident, for the process and its descendants. A limit on address space would abort PoCL.
  size_t memory_bytes = size_t{4} << 30;
  size_t threads = 1 << 16;             // Of the process and its descendants.
  size_t disk_bytes = size_t{8} << 30;  // In any of Command::weighed, or in unnamed files.
};

// The time for the whole job is up. Like Interrupted, it passes the handlers of ordinary failures.
struct OutOfTime {};
using Deadline = std::chrono::steady_clock::time_point;

struct Command {
  std::vector<std::string> words;  // The program and its arguments. No shell reads them.
  fs::path folder;                 // Where it runs, and the only place it needs to write.
  std::map<std::string, std::string> environment;  // Added to ours.
  std::vector<fs::path> readable;  // What it needs to see besides `folder` and the system.
  Limits limits;
  const std::atomic<bool>* cancelled = nullptr;
  std::vector<fs::path> weighed;  // Folders whose size is watched.
  bool inherits_environment = true;
  bool (*before_exec)() = nullptr;      // Runs in the child, which goes on only if it succeeds.
  Deadline deadline = Deadline::max();  // Then it is ended, and OutOfTime is thrown.
};

enum class Ending { exited, signalled, timed_out, printed_too_much, used_too_much, cancelled };

struct ProcessResult {
  Ending ending = Ending::exited;
  int code = 0;  // The exit code, or the signal.
  std::string out, err;
  bool is_deadlocked = false;  // It timed out early, as each of its threads waits for another.

  bool succeeded() const { return ending == Ending::exited && code == 0; }
};

// The signals that a limit sends count as that limit.
Ending ending_for_signal(int signal);

// Runs the command, and ends its whole process group afterwards.
// A program that cannot be started exits with 127.
ProcessResult run_process(const Command& command);

// A command, made ready before the fork: afterwards, a process with threads may not allocate.
class Execution {
 public:
  explicit Execution(const Command& command);
  Execution(const Execution&) = delete;
  Execution& operator=(const Execution&) = delete;

  // In the child. It exits with 127 if the program cannot be started.
  [[noreturn]] void start();

 private:
  const Command& command_;
  std::vector<std::string> words_, environment_;
  std::vector<char*> word_pointers_, environment_pointers_;
};

// run_process, or something that wraps it in a sandbox.
using Executor = std::function<ProcessResult(const Command&)>;

}  // namespace tutor
