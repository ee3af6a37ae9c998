#include "tutor/base/interrupts.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace tutor {
namespace {

std::atomic<int> interrupting_signal = 0;
std::atomic<bool> came_from_process = false;

}  // namespace

void catch_interrupts() {
  struct sigaction action = {};
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  action.sa_sigaction = [](int caught, siginfo_t* about, void*) {
    came_from_process = about->si_code == SI_USER;
    interrupting_signal = caught;
  };
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction earlier = {};
    if (sigaction(number, nullptr, &earlier) == 0 &&
        earlier.sa_handler != SIG_IGN) {  // As by nohup.
      sigaction(number, &action, nullptr);
    }
  }
}

void pass_interrupt_on(int pid) {
  if (came_from_process) {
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
