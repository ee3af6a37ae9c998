// Paints clip.ppm, for video: twelve frames in which a beach ball bounces across a sunset.
#include "common/io/frame_writer.hpp"
#include "images/make/paint.hpp"

namespace {

using paint::Colour;
using paint::mix;
using paint::smooth;

constexpr int width = 131;  // The pixels fill no whole number of work-groups.
constexpr int height = 98;
constexpr int frames = 12;
constexpr double horizon = 58;
constexpr double ball_radius = 14;

Colour beach_at(double x, double y, double time) {
  Colour sky = mix({0.2, 0.25, 0.65, 1}, {1, 0.55, 0.4, 1}, y / horizon);
  sky = mix(sky, {1, 0.95, 0.6, 1}, smooth(14, 12, std::hypot(x - 92, y - 46 - 8 * time)));
  const double ripple = std::sin(1.7 * y - 2 * paint::pi * time);
  const Colour sea = mix({0.05, 0.4, 0.6, 1}, {1, 0.8, 0.5, 1},
                         0.8 * smooth(16, 2, std::abs(x - 92) + 6 * ripple));
  const double shore = 76 + 2 * std::sin(x / 14 + 2 * paint::pi * time);
  return mix(y < horizon ? sky : sea, {0.95, 0.8, 0.55, 1}, smooth(-1, 1, y - shore));
}

Colour scene_at(double x, double y, double time) {
  const double dx = x - (16 + 100 * time);
  const double dy = y - (76 - 58 * std::abs(std::cos(paint::pi * time)));
  const double shadow = 0.35 * smooth(1, 0.5, std::hypot(dx / 15, (y - 90) / 4));
  const Colour behind = mix(beach_at(x, y, time), {0.2, 0.1, 0.1, 1}, shadow);
  const double turn = std::atan2(dy, dx) / (2 * paint::pi) - time;
  Colour ball = mix(paint::hue(std::floor(3 * turn) / 3), {1, 1, 1, 1},
                    smooth(-0.15, 0.15, -std::sin(6 * paint::pi * turn)));
  ball = mix(ball, {0.1, 0.05, 0.2, 1}, 0.5 * smooth(8, 24, std::hypot(dx - 5, dy + 5)));
  return mix(behind, ball, smooth(0.7, -0.7, std::hypot(dx, dy) - ball_radius));
}

void write_clip(const std::string& folder) {
  common::FrameWriter clip(folder + "/clip.ppm", width, height);
  for (int frame = 0; frame < frames; ++frame) {
    const auto colour_at = [&](double x, double y) {
      return scene_at(x, y, frame / (frames - 1.0));
    };
    clip.write(paint::picture(width, height, 3, colour_at).bytes.data());
  }
  clip.finish();
}

}  // namespace

int main(int argc, char** argv) {
  return paint::into_folder(argc, argv, write_clip);
}
