// Runs one submission's compiler and programs where they can do no harm.
#pragma once

#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "tutor/base/process.hpp"
#include "tutor/base/sandbox/stranger.hpp"

namespace tutor {

enum class Isolation {
  bubblewrap,
  other_user,  // For root in a container where bubblewrap cannot start. It has no sockets.
  none,        // Only the limits and the clean environment.
};

struct SandboxPolicy {
  Isolation isolation = Isolation::bubblewrap;
  bool needs_gpu = false;
  std::vector<fs::path> visible;  // A compiler or a driver that lies outside the system's folders.
  std::vector<fs::path> secret;   // Hidden even if they lie inside those.
  size_t memory_bytes = size_t{2} << 30;
  size_t disk_bytes = size_t{512} << 20;
  size_t threads = 128 + 2 * std::thread::hardware_concurrency();  // Drivers start one a core.
  Deadline deadline = Deadline::max();
};

// All that one object runs shares a kernel cache, which goes when the object does.
class Sandbox {
 public:
  explicit Sandbox(SandboxPolicy policy);

  // One command at a time. Throws MachineFault if the machine or the sandbox itself fails.
  ProcessResult run(const Command& command);
  Executor executor() {
    return [this](const Command& command) { return run(command); };
  }

 private:
  std::vector<std::string> wrapper_for(const Command& command) const;

  SandboxPolicy policy_;
  TemporaryFolder home_;
  std::optional<Stranger> stranger_;
  std::mutex running_;
};

// Tries it: a program must start, and must not be able to read any secret. Returns what failed.
std::optional<std::string> sandbox_problem(const SandboxPolicy& policy);

// "bwrap ... --", for the command's own words to follow. Only its folder and `home` are writable.
// With `may_change_user`, which is for root, those words must start by giving that right up.
std::vector<std::string> bubblewrap_words(const SandboxPolicy& policy, const Command& command,
                                          const fs::path& home, bool may_change_user);

// Takes the network from this process and all that it starts, or says on stderr that it cannot.
// Unlike a network namespace, it works in a container. It is safe between fork and exec.
bool forbid_sockets();

// The device files of NVIDIA's, AMD's, Intel's and WSL's drivers that this machine has.
std::vector<fs::path> gpu_nodes();

}  // namespace tutor
