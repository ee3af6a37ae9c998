#include "tutor/base/foreground.hpp"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <utility>

#include "tutor/base/text.hpp"
#include "tutor/base/usage.hpp"

namespace tutor {
namespace {

using Moment = std::chrono::steady_clock::time_point;

pid_t start_in_foreground(const Command& command, bool prints_to_stderr) {
  Execution execution(command);
  std::fflush(nullptr);
  const pid_t pid = fork();
  if (pid == 0) {
    if (prints_to_stderr) {
      dup2(STDERR_FILENO, STDOUT_FILENO);
    }
    execution.start();
  }
  if (pid < 0) {
    throw std::runtime_error(cat("cannot start ", command.words[0], ": ", std::strerror(errno)));
  }
  return pid;
}

// It has a moment to tidy up. Its descendants are in our own process group, so go one by one.
void stop_tree(pid_t pid) {
  const std::vector<int> processes = usage_of_tree(pid).processes;
  for (const int signal : {SIGTERM, SIGKILL}) {
    kill(pid, signal);
    for (const int each : processes) {
      kill(each, signal);
    }
    poll(nullptr, 0, signal == SIGTERM ? 500 : 0);
  }
  waitpid(pid, nullptr, 0);
}

}  // namespace

ProcessResult run_in_foreground(const Command& command, const Foreground& options) {
  const pid_t pid = start_in_foreground(command, options.prints_to_stderr);
  Moment since = Moment::clock::now();
  std::uint64_t progress = 0;
  bool has_passed_on = false;
  int status = 0;
  while (waitpid(pid, &status, WNOHANG) == 0) {
    poll(nullptr, 0, 10);
    if (is_interrupted() && !std::exchange(has_passed_on, true)) {
      pass_interrupt_on(pid);
    }
    const std::uint64_t latest = options.progress ? options.progress() : 0;
    if (std::exchange(progress, latest) != latest || (options.progress && is_reading_input(pid))) {
      since = Moment::clock::now();
    }
    if (options.patience_seconds != 0 &&
        Moment::clock::now() > since + std::chrono::seconds(options.patience_seconds)) {
      stop_tree(pid);
      throw_if_interrupted();
      return {Ending::timed_out};
    }
  }
  throw_if_interrupted();
  return WIFEXITED(status) ? ProcessResult{Ending::exited, WEXITSTATUS(status)}
                           : ProcessResult{Ending::signalled, WTERMSIG(status)};
}

void hand_terminal_to(const Command& command) {
  std::signal(SIGINT, [](int) {});  // The child would inherit SIG_IGN.
  run_in_foreground(command);
}

}  // namespace tutor
