// What the programs that paint samples share: colours from 0 to 1, and a picture from a formula.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "common/check.hpp"
#include "common/io/picture.hpp"

namespace paint {

inline const double pi = std::acos(-1.0);

using Colour = std::array<double, 4>;  // R, G, B and straight alpha.

// 0 up to `from`, 1 from `to` on, and an S-curve between. `from` may be the larger.
inline double smooth(double from, double to, double x) {
  const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

inline Colour mix(Colour a, const Colour& b, double share_of_b) {
  for (size_t channel = 0; channel < a.size(); ++channel) {
    a[channel] += (b[channel] - a[channel]) * share_of_b;
  }
  return a;
}

// Red at 0 turns, green at 1/3 and blue at 2/3.
inline Colour hue(double turns) {
  const auto wave = [&](double peak) { return 0.5 + 0.5 * std::cos(2 * pi * (turns - peak)); };
  return {wave(0), wave(1.0 / 3), wave(2.0 / 3), 1};
}

// Asks `colour_at(x, y)` about the centre of every pixel.
template <typename Formula>
common::Picture picture(int width, int height, int channels, const Formula& colour_at) {
  common::Picture result(width, height, channels);
  for (int i = 0; i < width * height; ++i) {
    const int row = i / width;
    const Colour colour = colour_at(i % width + 0.5, row + 0.5);
    for (int channel = 0; channel < channels; ++channel) {
      result.bytes[i * channels + channel] =
          static_cast<std::uint8_t>(std::lround(255 * std::clamp(colour[channel], 0.0, 1.0)));
    }
  }
  return result;
}

// The body of main() for a program that writes its samples into the folder it is given.
inline int into_folder(int argc, char** argv, void (*write)(const std::string& folder)) try {
  if (argc != 2) {
    throw common::UsageError(std::string("usage: ") + argv[0] + " FOLDER");
  }
  write(argv[1]);
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}

}  // namespace paint
