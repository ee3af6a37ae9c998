// Writes a stream of binary PPM frames to a file or a pipe, each as soon as it is given.
#pragma once

#include <chrono>
#include <cstdio>
#include <optional>
#include <string>

#include "common/io/contact_sheet.hpp"

namespace common {

class FrameWriter {
 public:
  // "-" is stdout, and a .png gets a contact sheet. A file that exists is replaced only by
  // finish(): until then the frames go to PATH.partial, where they stay if the program fails.
  FrameWriter(const std::string& path, int width, int height);
  FrameWriter(const FrameWriter&) = delete;
  FrameWriter& operator=(const FrameWriter&) = delete;
  ~FrameWriter();

  // Takes packed RGB. Does nothing once the output has failed.
  void write(const void* frame);
  // False once the output has failed, as when the reader of a pipe has gone.
  bool good() const { return problem_.empty(); }
  // Completes the output, or fails with the reason why it is not good().
  void finish();

  const std::string& name() const { return name_; }
  // Such as "300 frames at 59.9 frames a second". The clock starts when the first is written.
  std::string rate() const;

 private:
  void open();
  void note_failure();

  std::string path_, name_, header_, problem_;
  std::string own_file_;  // The file that this writer made, until it is complete.
  size_t frame_bytes_;
  std::FILE* file_ = nullptr;
  std::optional<ContactSheet> sheet_;
  size_t frames_ = 0;
  std::chrono::steady_clock::time_point first_time_, last_time_;
};

}  // namespace common
