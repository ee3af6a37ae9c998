// For tests that watch other processes.
#pragma once

#include <chrono>
#include <csignal>
#include <thread>

#include "tests/common/support.hpp"
#include "tutor/base/text.hpp"

// Waits for something to happen. The limit is only there so that a failure ends.
template <typename Condition>
bool eventually(const Condition& has_happened) {
  for (int tries = 0; tries < 6000 && !has_happened(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return has_happened();
}

// A process that has ended, but that nobody has collected yet, does not count.
inline bool is_running(const std::string& pid) {
  return kill(std::stoi(pid), 0) == 0 &&
         !tutor::contains(contents("/proc/" + pid + "/stat"), ") Z ");
}
