#include "common/io/flow.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <stdexcept>

#include "common/io/file.hpp"

namespace common {
namespace {

std::string size_of(const Picture& picture) {
  return std::to_string(picture.width) + "x" + std::to_string(picture.height);
}

// No motion where a program's output is not a number.
std::complex<double> motion_at(const Array& flow, size_t pixel) {
  const float* parts = &flow.values[4 * pixel];
  const std::complex<double> motion(parts[0] - parts[1], parts[2] - parts[3]);
  return std::isfinite(std::abs(motion)) ? motion : 0.0;
}

}  // namespace

Array empty_flow(const Picture& prev, const Picture& curr) {
  if (prev.width != curr.width || prev.height != curr.height) {
    throw std::runtime_error("The frames must be of one size, but PREV is " + size_of(prev) +
                             " and CURR is " + size_of(curr) + ".");
  }
  return Array({static_cast<size_t>(prev.height), static_cast<size_t>(prev.width), 4});
}

Picture colour_flow(const Array& flow) {
  Picture picture(static_cast<int>(flow.shape.at(1)), flow.rows(), 3);
  const size_t pixels = flow.values.size() / 4;
  double fastest = 0;
  for (size_t i = 0; i < pixels; ++i) {
    fastest = std::max(fastest, std::abs(motion_at(flow, i)));
  }
  for (size_t i = 0; i < pixels && fastest > 0; ++i) {
    const std::complex<double> motion = motion_at(flow, i);
    // A few sharp edges set the fastest, so full brightness starts well below it.
    const double brightness = std::min(std::sqrt(3 * std::abs(motion) / fastest), 1.0);
    const double sixths = 3 * std::arg(motion) / std::acos(-1.0);
    for (int channel = 0; channel < 3; ++channel) {
      // Red, green and blue peak a third of a turn apart.
      const double from_peak = std::abs(std::remainder(sixths - 2 * channel, 6));
      const double level = 255 * brightness * std::clamp(2 - from_peak, 0.0, 1.0);
      picture.bytes[3 * i + channel] = static_cast<std::uint8_t>(std::lround(level));
    }
  }
  return picture;
}

void write_flow(const std::string& path, const Array& flow) {
  if (ending_of(path) == ".png") {
    write_png(path, colour_flow(flow));
  } else {
    write_array(path, flow);
  }
}

}  // namespace common
