// The core eight's references, against values worked out from the contract without them.
#include "tests/tutor/references.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace tutor {
namespace {

TEST(CoreReference, Pow2AllowsOneUlpAndFlushedDenormals) {
  const Expected squares = expected("pow2", "", {grid_of({3}, {-3, 0.5, 0x1p-70})});
  EXPECT_EQ(squares.grid.values, (Values{9, 0.25, 0x1p-140}));
  EXPECT_TRUE(squares.accepts(grid_of({3}, {9 + 0x1p-20, 0.25, 0})));
  EXPECT_FALSE(squares.accepts(grid_of({3}, {9 + 0x1p-19, 0.25, 0})));
  EXPECT_FALSE(squares.accepts(grid_of({3}, {9, NAN, 0})));
  EXPECT_FALSE(squares.accepts(grid_of({1, 3}, {9, 0.25, 0})));
}

TEST(CoreReference, NegaposiKeepsAlphaAndIsExact) {
  const Expected negative = expected("negaposi", "", {grid_of({1, 1, 4}, {0, 55, 255, 9})});
  EXPECT_EQ(negative.grid.values, (Values{255, 200, 0, 9}));
  EXPECT_FALSE(negative.accepts(grid_of({1, 1, 4}, {255, 201, 0, 9})));
}

TEST(CoreReference, MirrorSwapsSides) {
  const Grid input = greys(3, {1, 2, 3, 4, 5, 6});
  EXPECT_EQ(channel_of(expected("mirror", "", {input}).grid, 0), (Values{3, 2, 1, 6, 5, 4}));
  EXPECT_EQ(channel_of(expected("mirror", "--axis vertical", {input}).grid, 0),
            (Values{4, 5, 6, 1, 2, 3}));
}

TEST(CoreReference, GrayscaleRoundsDownInsideTheRoi) {
  EXPECT_EQ(expected("grayscale", "", {grid_of({1, 1, 4}, {255, 255, 254, 7})}).grid.values,
            (Values{254, 254, 254, 255}));
  const Grid red = make_grid(3, 2, 4, [](int, int, int channel) { return channel == 0 ? 92 : 0; });
  EXPECT_EQ(channel_of(expected("grayscale", "--roi 1,1,1,1", {red}).grid, 0),
            (Values{92, 92, 92, 92, 30, 92}));
}

TEST(CoreReference, RotateTurnsCounterClockwise) {
  const Expected turned = expected("rotate", "--angle 90", {greys(3, {1, 2, 3, 4, 5, 6})});
  EXPECT_EQ(turned.grid.width, 2);
  EXPECT_EQ(channel_of(turned.grid, 0), (Values{3, 6, 2, 5, 1, 4}));
  EXPECT_EQ(turned.tolerance(0), 0);
}

TEST(CoreReference, RotateBlendsWithTransparentBlack) {
  // Each of the 2x2 pixels lies 0.7071 from the one input pixel along an axis: a weight of 0.2929.
  const Expected turned = expected("rotate", "--angle 45", {greys(1, {200})});
  EXPECT_EQ(channel_of(turned.grid, 0), (Values{59, 59, 59, 59}));
  EXPECT_EQ(channel_of(turned.grid, alpha), (Values{75, 75, 75, 75}));
  EXPECT_EQ(turned.tolerance(0), 2);
  // 451 cos 30° + 300 sin 30° = 540.6, and 451 sin 30° + 300 cos 30° = 485.3.
  EXPECT_EQ(expected("rotate", "", {Grid(451, 300, 4)}).grid.shape,
            (std::vector<size_t>{486, 541, 4}));
}

TEST(CoreReference, ColumnsumIncludesItsRowAndStartsAtTheRoi) {
  const Grid input = grid_of({3, 2}, {1, 2, 3, 4, 5, 6});
  const Expected whole = expected("columnsum", "", {input});
  EXPECT_EQ(whole.grid.values, (Values{1, 2, 4, 6, 9, 12}));
  EXPECT_EQ(whole.tolerance(5), 0);
  EXPECT_EQ(expected("columnsum", "--roi 1,1,1,2", {input}).grid.values, (Values{4, 10}));

  const Expected column = expected("columnsum", "", {grid_of({2}, {1.5, -0.5})});
  EXPECT_EQ(column.grid.shape, std::vector<size_t>{2});
  EXPECT_EQ(column.tolerance(1), 0x1p-21);
}

TEST(CoreReference, SobelClampsAndSaturates) {
  // Levels rise by 3 a column and 4 a row: (24, 32) in the middle, half of either at an edge.
  const Grid ramp = greys(3, {0, 3, 6, 4, 7, 10, 8, 11, 14});
  EXPECT_EQ(channel_of(expected("sobel", "", {ramp}).grid, 1),
            (Values{20, 29, 20, 34, 40, 34, 20, 29, 20}));
  EXPECT_EQ(expected("sobel", "", {grid_of({1, 2, 4}, {0, 0, 0, 0, 100, 10, 0, 0})}).grid.values,
            (Values{255, 40, 0, 255, 255, 40, 0, 255}));
}

TEST(CoreReference, ConvolutionIsNotFlipped) {
  // A single dot comes out as the filter turned round, with its negative weights saturated.
  const Grid dot = greys(3, {0, 0, 0, 0, 10, 0, 0, 0, 0});
  const Expected embossed = expected("convolution", "--filter emboss", {dot});
  EXPECT_EQ(channel_of(embossed.grid, 2), (Values{20, 10, 0, 10, 10, 0, 0, 0, 0}));
  EXPECT_EQ(embossed.tolerance(0), 1);
  EXPECT_EQ(embossed.tolerance(alpha), 0);
  // Clamped, the left pixel sees the right one with weights 4 + 1 of 16.
  EXPECT_EQ(channel_of(expected("convolution", "", {greys(2, {0, 160})}).grid, 0),
            (Values{50, 110}));
}

TEST(Inputs, DependOnTheSeedAlone) {
  const auto noise = [](std::uint64_t seed) { return Inputs(seed, "").noise({9, 9}).grid.values; };
  EXPECT_EQ(noise(7), noise(7));
  EXPECT_NE(noise(7), noise(8));
  // SplitMix64 from 0 begins 0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4.
  EXPECT_EQ(noise(0)[0], 0xAF);
  EXPECT_EQ(noise(0)[1], 0xF4);
}

}  // namespace
}  // namespace tutor
