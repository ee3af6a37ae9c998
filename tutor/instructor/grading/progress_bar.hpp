// How far a long job has got, on stderr.
#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace tutor {

// In a terminal it is one line that is redrawn. In a log it is a line for each step.
class ProgressBar {
 public:
  explicit ProgressBar(size_t steps);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  // Safe on several threads.
  void advance(const std::string& finished);

 private:
  void draw() const;

  size_t steps_;
  size_t done_ = 0;
  bool in_terminal_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
};

}  // namespace tutor
