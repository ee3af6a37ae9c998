#include "common/io/flow.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <stdexcept>

#include "common/io/file.hpp"
#include "common/io/limits.hpp"

namespace common {
namespace {

// The bounds keep every value, and its product with a brightness, well inside a float.
float number_from(const Options& options, const std::string& name, const std::string& least) {
  const double value = options.number(name);
  if (value < std::stod(least) || value > 1e30) {
    options.reject(name, "from " + least + " to 1e30");
  }
  return static_cast<float>(value);
}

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

void add_flow_options(Options& options) {
  options.add("scale", "X", "1", "multiplies the motion");
  options.add("offset", "N", "1", "how many pixels to each side the gradient looks");
  options.add("lambda", "X", "0.01", "damps the motion where the picture is flat");
  options.add("threshold", "X", "0", "a shorter motion becomes 0");
}

FlowSettings flow_settings(const Options& options) {
  const int offset = options.integers("offset")[0];
  if (offset < 1) {
    options.reject("offset", "at least 1");
  }
  // Any longer offset reads the same edge pixels, but x + offset could overflow.
  return {number_from(options, "scale", "1e-30"), std::min(offset, max_picture_side),
          number_from(options, "lambda", "0.0001"), number_from(options, "threshold", "0")};
}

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
