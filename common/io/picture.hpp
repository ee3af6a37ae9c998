// Pictures in memory, and PNG files.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace common {

// 8-bit samples, row after row from the top, with no padding.
struct Picture {
  Picture() = default;
  // All zero. Fails before allocating if the size is beyond the limits in limits.hpp.
  Picture(int columns, int rows, int samples_per_pixel);

  int width = 0;
  int height = 0;
  int channels = 0;  // 1 for grey, 3 for RGB, 4 for RGBA
  std::vector<std::uint8_t> bytes;
};

// Any PNG, as the samples it stores: no gamma or colour profile is applied.
Picture read_rgba(const std::string& path);
// The same without alpha. Says so on stderr if that drops any transparency.
Picture read_rgb(const std::string& path);

void write_png(const std::string& path, const Picture& picture);

}  // namespace common
