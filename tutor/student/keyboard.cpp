#include "tutor/student/keyboard.hpp"

#include <poll.h>
#include <unistd.h>

#include "tutor/base/interrupts.hpp"

namespace tutor {

Keyboard::Keyboard()
    : is_ours_(tcgetpgrp(STDIN_FILENO) == getpgrp() && tcgetattr(STDIN_FILENO, &before_) == 0) {
  if (is_ours_) {
    termios single_keys = before_;
    single_keys.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    single_keys.c_cc[VMIN] = 1;
    tcsetattr(STDIN_FILENO, TCSANOW, &single_keys);
  }
}

Keyboard::~Keyboard() {
  if (is_ours_) {
    tcsetattr(STDIN_FILENO, TCSANOW, &before_);
  }
}

char Keyboard::next_key() const {
  constexpr int interval_ms = 150;
  pollfd input = {is_ours_ ? STDIN_FILENO : -1, POLLIN, 0};
  char keys[16] = "";  // An arrow key sends several, of which only the first counts.
  const bool has_ended =
      poll(&input, 1, interval_ms) > 0 && read(STDIN_FILENO, keys, sizeof(keys)) <= 0;
  throw_if_interrupted();
  return has_ended || (is_ours_ && keys[0] == static_cast<char>(before_.c_cc[VEOF])) ? 'q'
                                                                                     : keys[0];
}

}  // namespace tutor
