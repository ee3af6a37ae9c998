#include "tutor/base/interrupts.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace tutor {
namespace {

std::atomic<int> interrupting_signal = 0;

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, [](int caught) { interrupting_signal = caught; }) == SIG_IGN) {
      std::signal(number, SIG_IGN);  // As under nohup.
    }
  }
}

void pass_interrupt_on(int pid) {
  const bool came_from_terminal =
      interrupting_signal == SIGINT && tcgetpgrp(STDERR_FILENO) == getpgrp();
  if (!came_from_terminal) {
    kill(pid, interrupting_signal);
  }
}

bool is_interrupted() {
  return interrupting_signal != 0;
}

void throw_if_interrupted() {
  if (is_interrupted()) {
    throw Interrupted{interrupting_signal};
  }
}

}  // namespace tutor
