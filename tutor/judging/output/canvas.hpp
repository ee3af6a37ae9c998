// Rectangles, lines and words on an RGB picture. What lies outside the picture is left out.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "common/io/picture.hpp"

namespace tutor::drawing {

using Rgb = std::array<std::uint8_t, 3>;

constexpr Rgb paper = {255, 255, 255};
constexpr Rgb ink = {30, 34, 42};
constexpr Rgb faint_ink = {110, 116, 128};
constexpr Rgb shade = {226, 229, 234};
constexpr Rgb red = {225, 30, 45};
constexpr Rgb blue = {0, 114, 220};
constexpr Rgb orange = {255, 140, 0};

struct Point {
  int x, y;
};

struct Box {
  int x, y, width, height;

  Box grown(int by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
};

// The room that one letter takes, at size 1.
constexpr int letter_width = 6;
constexpr int letter_height = 9;

class Canvas {
 public:
  Canvas(int width, int height);

  void fill(const Box& box, Rgb colour);
  // Just inside the box.
  void frame(const Box& box, Rgb colour, int thickness = 1);
  void line(Point from, Point to, Rgb colour, int thickness);
  // In small letters, as the font has no others. Returns the x at which it ends.
  int write(Point top_left, const std::string& text, Rgb colour = ink, int size = 2);

  const common::Picture& picture() const { return picture_; }

 private:
  common::Picture picture_;
};

// Both are RGB, and of one width.
common::Picture stacked(common::Picture upper, const common::Picture& lower);

}  // namespace tutor::drawing
