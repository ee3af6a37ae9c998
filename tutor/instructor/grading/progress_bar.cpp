#include "tutor/instructor/grading/progress_bar.hpp"

#include <unistd.h>

#include <cmath>
#include <cstdio>

#include "tutor/base/text.hpp"

namespace tutor {

ProgressBar::ProgressBar(size_t steps) : steps_(steps), in_terminal_(isatty(STDERR_FILENO) != 0) {
  if (in_terminal_) {
    draw();
  }
}

ProgressBar::~ProgressBar() {
  if (in_terminal_) {
    std::fputs("\n", stderr);
  }
}

void ProgressBar::advance(const std::string& finished) {
  const std::lock_guard lock(mutex_);
  ++done_;
  if (in_terminal_) {
    draw();
  } else {
    std::fprintf(stderr, "[%zu/%zu] %s\n", done_, steps_, finished.c_str());
  }
}

void ProgressBar::draw() const {
  constexpr size_t width = 30;
  const size_t filled = steps_ == 0 ? width : width * done_ / steps_;
  std::string line = cat("[", std::string(filled, '#'), std::string(width - filled, '.'), "] ",
                         done_, "/", steps_);
  if (done_ > 0 && done_ < steps_) {
    const std::chrono::duration<double, std::ratio<60>> spent =
        std::chrono::steady_clock::now() - start_;
    line += cat(", about ", count_of(std::ceil(spent.count() / done_ * (steps_ - done_)), "minute"),
                " left");
  }
  std::fprintf(stderr, "\r%-72s", line.c_str());
}

}  // namespace tutor
