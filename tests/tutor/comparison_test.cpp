// What the picture of a wrong output shows.
#include "tutor/judging/output/comparison.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "tutor/judging/output/canvas.hpp"

namespace {

using namespace tutor;
using namespace tutor::drawing;

Grid ramp(const std::vector<size_t>& shape) {
  Grid grid(shape);
  for (size_t i = 0; i < grid.values.size(); ++i) {
    grid.values[i] = static_cast<double>(i % 200);
  }
  return grid;
}

Grid with_value(Grid grid, size_t index, double value) {
  grid.values.at(index) = value;
  return grid;
}

// For a program that should copy its input.
common::Picture compared(const Grid& input, const Grid& got, const Format& format = npy_format,
                         const std::vector<Reads>& reads = {}) {
  return comparison_picture(case_for({"a ramp", input}, format),
                            {input, [](size_t) { return 0.0; }}, got, reads);
}

// The places that have this colour, in a band of rows.
std::vector<Point> where(const common::Picture& picture, Rgb colour, int top, int bottom) {
  std::vector<Point> places;
  for (int y = top; y < std::min(bottom, picture.height); ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (std::equal(colour.begin(), colour.end(), &picture.bytes[3 * (y * picture.width + x)])) {
        places.push_back({x, y});
      }
    }
  }
  return places;
}

// Below the labels, and above the keys.
std::vector<Point> in_panels(const common::Picture& picture, Rgb colour) {
  return where(picture, colour, 64, 280);
}

TEST(Comparison, EveryLetterOfALabelHasAShapeOfItsOwn) {
  std::set<std::vector<std::uint8_t>> shapes;
  const std::string letters = " abcdefghijklmnopqrstuvwxyz0123456789-+.,:()_/'";
  for (const char letter : letters) {
    Canvas canvas(letter_width, letter_height);
    canvas.write({0, 0}, {letter}, ink, 1);
    shapes.insert(canvas.picture().bytes);
  }
  EXPECT_EQ(shapes.size(), letters.size());
}

TEST(Comparison, OneWrongValueShowsInAMatrixThatIsShrunk) {
  const Grid matrix = ramp({700, 700});
  const std::vector<Point> marks =
      in_panels(compared(matrix, with_value(matrix, matrix.index(351, 351), -1)), red);
  ASSERT_EQ(marks.size(), 1U);
  EXPECT_EQ(marks[0].x, 768 + 120);  // The middle of the fourth panel.
}

TEST(Comparison, ASequenceHasALineAtItsFirstWrongIndex) {
  const Grid sequence = ramp({10});
  const auto line_at = [&](const Grid& got) {
    return in_panels(compared(sequence, got), red).at(0).x;
  };
  const int third = line_at(with_value(with_value(sequence, 3, 7), 8, 0));
  EXPECT_NEAR(third, 264 + 744 * 0.35, 2);
  EXPECT_EQ(line_at(with_value(sequence, 3, NAN)), third);
  EXPECT_EQ(line_at(ramp({3})), third);
}

TEST(Comparison, AnEmptyResultOrInputIsDrawn) {
  EXPECT_TRUE(in_panels(compared(ramp({5}), ramp({0})), orange).empty());
  EXPECT_TRUE(in_panels(compared(ramp({0}), ramp({5})), blue).empty());
  EXPECT_FALSE(in_panels(compared(ramp({0}), ramp({5})), orange).empty());
  EXPECT_FALSE(in_panels(compared(ramp({4, 4}), ramp({0, 4})), red).empty());
  EXPECT_EQ(preview(ramp({0}), npy_format).width, 1);
}

TEST(Comparison, ReadsAreDrawnWhereTheyLie) {
  const Grid picture = ramp({5, 10, 4});
  const Grid got = with_value(picture, 0, 9);
  const int top = compared(picture, got, png_format).height;
  const common::Picture sheet =
      compared(picture, got, png_format, {{{picture.index(9, 1, 2)}, {picture.index(2, 3)}}});
  const auto tile = [&](Rgb colour) {
    const Point first = where(sheet, colour, top, sheet.height).at(0);
    return std::pair((first.x - 12) / 72, (first.y - top - 26) / 72);
  };
  EXPECT_EQ(tile(orange), std::pair(9, 1));
  EXPECT_EQ(tile(blue), std::pair(2, 3));
}

}  // namespace
