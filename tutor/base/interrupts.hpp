// Ctrl-C and its relatives, turned into an exception.
#pragma once

namespace tutor {

// Not a std::exception, so that no handler for ordinary failures swallows it.
struct Interrupted {
  int signal;
};

// From here on Ctrl-C and SIGTERM end the children and make run_process throw Interrupted, so that
// temporary folders are removed on the way out.
void catch_interrupts();
bool is_interrupted();
void throw_if_interrupted();
// Sends a child the signal that we got, unless the terminal has sent it to both.
void pass_interrupt_on(int pid);

}  // namespace tutor
