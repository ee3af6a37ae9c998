#include "common/io/contact_sheet.hpp"

#include <algorithm>

namespace common {
namespace {

constexpr size_t max_frames = 12;
constexpr int max_columns = 4;
constexpr int gap = 2;  // Black, between the frames.

}  // namespace

void ContactSheet::add(const void* frame) {
  if (frames_seen_++ % spacing_ != 0) {
    return;
  }
  if (kept_.size() == max_frames) {  // Full: from now on, only every other one.
    for (size_t i = 1; i < max_frames / 2; ++i) {
      kept_[i] = std::move(kept_[2 * i]);
    }
    kept_.resize(max_frames / 2);
    spacing_ *= 2;
  }
  const auto* bytes = static_cast<const std::uint8_t*>(frame);
  kept_.emplace_back(bytes, bytes + size_t{3} * width_ * height_);
}

Picture ContactSheet::picture() const {
  const int count = static_cast<int>(kept_.size());
  const int columns = std::clamp(count, 1, max_columns);
  const int rows = (count + columns - 1) / columns;
  Picture sheet(columns * (width_ + gap) - gap, rows * (height_ + gap) - gap, 3);
  const size_t row_bytes = size_t{3} * width_;
  for (int i = 0; i < count; ++i) {
    for (int y = 0; y < height_; ++y) {
      const size_t start =
          (i / columns * (height_ + gap) + y) * sheet.width + i % columns * (width_ + gap);
      std::copy_n(&kept_[i][y * row_bytes], row_bytes, &sheet.bytes[3 * start]);
    }
  }
  return sheet;
}

}  // namespace common
