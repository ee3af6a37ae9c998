#include "tutor/base/interrupts.hpp"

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

bool is_interrupted() {
  return interrupting_signal != 0;
}

void throw_if_interrupted() {
  if (is_interrupted()) {
    throw Interrupted{interrupting_signal};
  }
}

}  // namespace tutor
