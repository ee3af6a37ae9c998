#include "common/io/picture.hpp"

#include <cstdio>

#include "common/io/limits.hpp"

namespace common {

Picture::Picture(int columns, int rows, int samples_per_pixel)
    : width(columns),
      height(rows),
      channels(samples_per_pixel),
      bytes(checked_pixel_count("the picture to be made", width, height) * channels) {}

Picture read_rgb(const std::string& path) {
  Picture picture = read_rgba(path);
  const size_t pixels = picture.bytes.size() / 4;
  bool opaque = true;
  for (size_t i = 0; i < pixels; ++i) {
    opaque = opaque && picture.bytes[4 * i + 3] == 255;
    for (size_t channel = 0; channel < 3; ++channel) {
      picture.bytes[3 * i + channel] = picture.bytes[4 * i + channel];
    }
  }
  picture.channels = 3;
  picture.bytes.resize(3 * pixels);
  if (!opaque) {
    std::fprintf(stderr, "%s: note: its transparency was dropped\n", path.c_str());
  }
  return picture;
}

}  // namespace common
