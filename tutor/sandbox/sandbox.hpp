// Runs one submission's compiler and programs where they can do no harm.
#pragma once

#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "tutor/base/process.hpp"
#include "tutor/sandbox/stranger.hpp"

namespace tutor {

enum class Isolation {
  bubblewrap,
  other_user,  // For root in a container where bubblewrap cannot start. The network stays.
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
};

// All that one object runs shares a kernel cache, which goes when the object does.
class Sandbox {
 public:
  explicit Sandbox(SandboxPolicy policy);

  // One command at a time. Throws if the sandbox itself fails.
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

}  // namespace tutor
