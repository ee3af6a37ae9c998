// Single keys from the terminal, without Enter.
#pragma once

#include <termios.h>

namespace tutor {

// The terminal is as it was once this object is gone.
class Keyboard {
 public:
  Keyboard();
  ~Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;

  // Waits a moment. 0 if no key came, and 'q' at the end of the input.
  char next_key() const;

 private:
  termios before_ = {};
  bool is_ours_;  // Not without a terminal, or in the background.
};

}  // namespace tutor
