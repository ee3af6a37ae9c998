// A child that runs as if the user had started it: with our terminal and our stdin, stdout and
// stderr, and with no limit on its files or its memory.
#pragma once

#include "tutor/base/process.hpp"

namespace tutor {

struct Foreground {
  bool prints_to_stderr = false;  // Its stdout goes there too.
  // If not 0, it is stopped after so long, or so long after `progress` last changed.
  int patience_seconds = 0;
  std::function<std::uint64_t()> progress;
};

// Of the command, the words, the folder and the environment count. If we are interrupted, the child
// gets the same signal once, and ends in its own way.
ProcessResult run_in_foreground(const Command& command, const Foreground& options = {});

// For a debugger, which takes Ctrl-C for itself.
void hand_terminal_to(const Command& command);

}  // namespace tutor
