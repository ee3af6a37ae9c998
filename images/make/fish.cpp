// Paints fish_prev.png and fish_curr.png, for opticalflow: eight fish, 45° apart, each of which
// swims 1.5 pixels straight away from the middle. The water stands still.
#include "images/make/paint.hpp"

namespace {

using paint::Colour;
using paint::mix;
using paint::smooth;

constexpr int side = 360;
constexpr double start = 130;  // From the middle of the picture to the middle of a fish.
constexpr double swum = 1.5;

// `along` runs from tail to nose. The stripes lie across it, where motion shows best.
Colour with_fish(const Colour& water, double along, double across) {
  const double body = smooth(1.05, 0.95, std::hypot(along / 42, across / 23));
  const double tail_edge =
      std::min(0.7 * (-along - 33) - std::abs(across), along + 53 + 0.25 * std::abs(across));
  const double stripe = 0.5 + 0.5 * std::cos(along * 2 * paint::pi / 15);
  Colour scales = mix({1, 0.42, 0.05, 1}, {1, 0.96, 0.88, 1}, stripe * smooth(30, 20, along));
  scales = mix(scales, {0.05, 0.05, 0.1, 1}, smooth(4.5, 2.5, std::hypot(along - 29, across + 5)));
  return mix(water, scales, std::max(body, smooth(-1, 1, tail_edge)));
}

common::Picture frame(double distance) {
  return paint::picture(side, side, 3, [&](double x, double y) {
    const double dx = x - side / 2.0;
    const double dy = y - side / 2.0;
    const double eighth = paint::pi / 4;
    const double heading = eighth * std::round(std::atan2(dy, dx) / eighth);
    const Colour water = mix({0.05, 0.45, 0.58, 1}, {0.02, 0.1, 0.28, 1}, y / side);
    return with_fish(water, dx * std::cos(heading) + dy * std::sin(heading) - distance,
                     dy * std::cos(heading) - dx * std::sin(heading));
  });
}

void write_frames(const std::string& folder) {
  common::write_png(folder + "/fish_prev.png", frame(start));
  common::write_png(folder + "/fish_curr.png", frame(start + swum));
}

}  // namespace

int main(int argc, char** argv) {
  return paint::into_folder(argc, argv, write_frames);
}
