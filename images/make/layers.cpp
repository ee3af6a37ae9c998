// Paints rainbow.png and bubbles.png: layers with soft alpha, for merge.
#include "images/make/paint.hpp"

namespace {

using paint::Colour;
using paint::smooth;

constexpr Colour clear = {0, 0, 0, 0};
constexpr Colour white = {1, 1, 1, 1};

// An arc that fades towards its ends, so that the layer's own edge never shows.
Colour rainbow_at(double x, double y) {
  const double across = (330 - std::hypot(x - 300, y - 345)) / 84;  // 0 outside, 1 inside.
  Colour colour = paint::hue(0.95 * across - 0.1);
  for (double& channel : colour) {
    channel = smooth(-0.1, 0.9, channel);
  }
  colour[3] = 0.8 * smooth(0, 0.22, across) * smooth(1, 0.72, across) * smooth(280, 130, y);
  return colour[3] > 0 ? colour : clear;
}

struct Bubble {
  double x, y, radius;
};
constexpr Bubble bubbles[] = {{104, 268, 62}, {498, 128, 50}, {200, 120, 27}, {452, 300, 35},
                              {392, 52, 19},  {208, 344, 18}, {48, 132, 21},  {548, 232, 14}};

// A soap film: clear in the middle, coloured where it is seen edge on, with two reflections.
Colour bubbles_at(double x, double y) {
  for (const Bubble& bubble : bubbles) {
    const double u = (x - bubble.x) / bubble.radius;
    const double v = (y - bubble.y) / bubble.radius;
    const double r = std::hypot(u, v);
    if (r < 1) {
      const double swirl = 0.9 * r * r + 0.25 * v + 0.08 * std::sin(4 * u + bubble.x);
      const double shine = smooth(0.24, 0.04, std::hypot(u + 0.4, v + 0.46)) +
                           0.5 * smooth(0.14, 0.02, std::hypot(u - 0.46, v - 0.52));
      Colour colour = paint::mix(paint::hue(swirl), white, 0.4 + 0.6 * shine);
      const double film = 0.14 + 0.76 * std::pow(r, 5);
      colour[3] = (film + (1 - film) * shine) * smooth(0, 1.5, (1 - r) * bubble.radius);
      return colour;
    }
  }
  return clear;
}

void write_layers(const std::string& folder) {
  common::write_png(folder + "/rainbow.png", paint::picture(600, 280, 4, rainbow_at));
  common::write_png(folder + "/bubbles.png", paint::picture(570, 370, 4, bubbles_at));
}

}  // namespace

int main(int argc, char** argv) {
  return paint::into_folder(argc, argv, write_layers);
}
