// A clip of any length as one picture: up to twelve frames, evenly spaced, four to a row.
#pragma once

#include <cstdint>
#include <vector>

#include "common/io/picture.hpp"

namespace common {

class ContactSheet {
 public:
  ContactSheet(int frame_width, int frame_height) : width_(frame_width), height_(frame_height) {}

  // Takes every frame of the clip, as packed RGB.
  void add(const void* frame);
  // Needs at least one frame.
  Picture picture() const;

 private:
  int width_, height_;
  std::vector<std::vector<std::uint8_t>> kept_;
  size_t frames_seen_ = 0;
  size_t spacing_ = 1;
};

}  // namespace common
