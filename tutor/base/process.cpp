#include "tutor/base/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <mutex>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "tutor/base/text.hpp"
#include "tutor/base/usage.hpp"

extern char** environ;

namespace tutor {
namespace {

using Clock = std::chrono::steady_clock;

std::vector<std::string> environment_of(const Command& command) {
  const std::map<std::string, std::string>& added = command.environment;
  std::vector<std::string> entries;
  for (char** entry = environ; command.inherits_environment && *entry != nullptr; ++entry) {
    if (added.count(std::string(*entry, std::strcspn(*entry, "="))) == 0) {
      entries.emplace_back(*entry);
    }
  }
  for (const auto& [name, value] : added) {
    entries.push_back(name + "=" + value);
  }
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) {
    pointers[i] = words[i].data();
  }
  return pointers;
}

// Runs between fork and exec.
[[noreturn]] void become(const Command& command, Execution& execution, int out, int err) {
  setsid();  // A group of its own to kill, and no terminal to write to.
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // In case the tutor is killed outright.
#endif
  const auto cpu = static_cast<rlim_t>(command.limits.cpu_seconds);
  const rlimit cpu_limit = {cpu, cpu + 2};
  const rlimit file_limit = {command.limits.file_bytes, command.limits.file_bytes};
  const rlimit no_core_dump = {0, 0};
  setrlimit(RLIMIT_CPU, &cpu_limit);
  setrlimit(RLIMIT_FSIZE, &file_limit);
  setrlimit(RLIMIT_CORE, &no_core_dump);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(out, STDOUT_FILENO);
  dup2(err, STDERR_FILENO);
  execution.start();
}

class Child {
 public:
  explicit Child(const Command& command) {
    Execution execution(command);
    static std::mutex forking;  // Or another thread's child could inherit these pipes.
    const std::lock_guard lock(forking);
    std::array<int, 2> write_ends = {-1, -1};
    for (size_t i = 0; i < pipes_.size(); ++i) {
      std::array<int, 2> ends = {-1, -1};
      if (pipe(ends.data()) != 0) {
        throw std::runtime_error(cat("cannot make a pipe: ", std::strerror(errno)));
      }
      fcntl(ends[0], F_SETFD, FD_CLOEXEC);
      fcntl(ends[1], F_SETFD, FD_CLOEXEC);
      pipes_[i] = {ends[0], POLLIN, 0};
      write_ends[i] = ends[1];
    }
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);  // Its orphans become ours, so that end() can wait for them.
#endif
    pid_ = fork();
    if (pid_ == 0) {
      become(command, execution, write_ends[0], write_ends[1]);
    }
    close(write_ends[0]);
    close(write_ends[1]);
    if (pid_ < 0) {
      throw std::runtime_error(cat("cannot start ", command.words[0], ": ", std::strerror(errno)));
    }
  }

  ~Child() {
    end();
    for (const pollfd& stream : pipes_) {
      close(stream.fd);
    }
  }

  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // Waits a moment for output, and says whether any came.
  bool collect(ProcessResult& result, int wait_ms) {
    const bool all_closed = pipes_[0].fd < 0 && pipes_[1].fd < 0;
    if (poll(pipes_.data(), pipes_.size(), all_closed ? std::min(wait_ms, 1) : wait_ms) <= 0) {
      return false;
    }
    for (size_t i = 0; i < pipes_.size(); ++i) {
      char block[1 << 16];
      const ssize_t size = pipes_[i].revents != 0 ? read(pipes_[i].fd, block, sizeof(block)) : -1;
      if (size > 0) {
        (i == 0 ? result.out : result.err).append(block, size);
      } else if (size == 0) {
        close(pipes_[i].fd);
        pipes_[i].fd = -1;
      }
    }
    return true;
  }

  // Leaves it unreaped, so that its number cannot pass to a stranger before end() uses it.
  bool has_exited() const {
    siginfo_t info = {};
    return waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  Usage usage() const {
    return usage_of_tree(pid_);
  }

  // Returns the wait status.
  int end() {
    int status = 0;
    if (pid_ > 0) {
      kill(-pid_, SIGKILL);
      kill(pid_, SIGKILL);
      while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
      }
      while (waitpid(-pid_, nullptr, 0) > 0 || errno == EINTR) {
      }
      pid_ = -1;
    }
    return status;
  }

 private:
  pid_t pid_ = -1;
  std::array<pollfd, 2> pipes_ = {};
};

bool printed_too_much(const ProcessResult& result, const Limits& limits) {
  return result.out.size() + result.err.size() > limits.printed_bytes;
}

bool uses_too_much(const Usage& usage, const Command& command) {
  const Limits& limits = command.limits;
  return usage.resident_bytes > limits.memory_bytes || usage.threads > limits.threads ||
         usage.unlinked_bytes > limits.disk_bytes ||
         std::any_of(command.weighed.begin(), command.weighed.end(), [&](const fs::path& folder) {
           return holds_more_than(folder, limits.disk_bytes);
         });
}

// Returns Ending::exited if the child ended by itself, else the limit that it reached.
Ending watch(Child& child, const Command& command, ProcessResult& result) {
  // The clock stands still while the child works or waits for a core, or a busy machine would
  // fail a right program. The last deadline ends one that spreads its work over many processes.
  const auto allowed = std::chrono::seconds(command.limits.wall_seconds);
  auto deadline = Clock::now() + allowed;
  const auto last_deadline = Clock::now() + 10 * allowed;
  const auto weighing_interval = std::chrono::milliseconds(100);
  auto last_weighing = Clock::now();
  bool was_over = false;
  int looks_deadlocked = 0;
  while (!child.has_exited()) {
    child.collect(result, 20);
    throw_if_interrupted();
    if (Clock::now() > command.deadline) {
      throw OutOfTime();
    }
    if (command.cancelled != nullptr && *command.cancelled) {
      return Ending::cancelled;
    }
    if (printed_too_much(result, command.limits)) {
      return Ending::printed_too_much;
    }
    if (const auto now = Clock::now(); now > last_weighing + weighing_interval) {
      const Usage usage = child.usage();
      // Twice running: as PoCL starts its linker, the child counts all its parent's memory.
      const bool is_over = uses_too_much(usage, command);
      if (is_over && was_over) {
        return Ending::used_too_much;
      }
      was_over = is_over;
      if (usage.wants_processor) {
        deadline += now - last_weighing;
      }
      // For a second, as threads are looked at one by one.
      looks_deadlocked = !usage.wants_processor && is_deadlocked(usage) ? looks_deadlocked + 1 : 0;
      result.is_deadlocked = looks_deadlocked >= 10;
      if (result.is_deadlocked || now > std::min(deadline, last_deadline)) {
        return Ending::timed_out;
      }
      last_weighing = now;
    }
  }
  return Ending::exited;
}

}  // namespace

Execution::Execution(const Command& command)
    : command_(command),
      words_(command.words),
      environment_(environment_of(command)),
      word_pointers_(pointers_to(words_)),
      environment_pointers_(pointers_to(environment_)) {}

void Execution::start() {
  if ((command_.before_exec == nullptr || command_.before_exec()) &&
      (command_.folder.empty() || chdir(command_.folder.c_str()) == 0)) {
    environ = environment_pointers_.data();
    execvp(word_pointers_[0], word_pointers_.data());
  }
  const std::array<const char*, 3> message = {"cannot start ", word_pointers_[0], "\n"};
  for (const char* part : message) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, part, std::strlen(part));
  }
  _exit(127);
}

Ending ending_for_signal(int signal) {
  return signal == SIGXCPU   ? Ending::timed_out
         : signal == SIGXFSZ ? Ending::used_too_much
                             : Ending::signalled;
}

ProcessResult run_process(const Command& command) {
  throw_if_interrupted();
  Child child(command);
  ProcessResult result;
  result.ending = watch(child, command, result);
  const int status = child.end();
  while (!printed_too_much(result, command.limits) && child.collect(result, 0)) {
  }
  if (result.ending == Ending::exited) {
    result.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    if (WIFSIGNALED(status)) {
      result.ending = ending_for_signal(result.code);
    }
  }
  return result;
}

}  // namespace tutor
