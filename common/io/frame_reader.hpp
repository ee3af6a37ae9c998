// Reads a stream of binary PPM frames, all of one size, from a file or a pipe.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/io/ppm.hpp"

namespace common {

class FrameReader {
 public:
  // "-" is stdin. Waits for the first frame, and fails if there is none.
  explicit FrameReader(const std::string& path);

  int width() const { return first_.width; }
  int height() const { return first_.height; }
  size_t frame_bytes() const { return first_.pixel_bytes(); }

  // True if read() would not have to wait. Finding out takes a few milliseconds at most.
  bool ready();
  // Waits for the next frame and copies its frame_bytes() of packed RGB to `frame`.
  // False once the stream has ended or is broken.
  bool read(void* frame);
  // Fails if the stream was broken. Call it when you have dealt with the frames before the break.
  void finish() const;

 private:
  bool gather(bool patient);
  size_t bytes_needed();
  void receive(size_t needed);
  std::string subject() const;

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::vector<char> buffer_;  // Its first `held_` bytes are the next of the stream.
  size_t held_ = 0;
  PpmHeader first_ = {};
  std::optional<PpmHeader> next_;
  size_t frames_read_ = 0;
  bool ended_ = false;
  std::string problem_;
};

}  // namespace common
