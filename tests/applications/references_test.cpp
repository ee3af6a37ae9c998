// Holds each reference to values worked out from the contract, without it.
#include "tests/tutor/references.hpp"

#include <gtest/gtest.h>

#include "tutor/course/cases/clip.hpp"
#include "tutor/course/cases/rays.hpp"

namespace tutor {
namespace {

TEST(ResizeReference, BlendsBetweenPixelCentres) {
  const Expected linear = expected("resize", "--size 7x1 --sampling linear", {greys(2, {0, 70})});
  EXPECT_EQ(channel_of(linear.grid, 0), (Values{0, 0, 15, 35, 55, 70, 70}));
  EXPECT_TRUE(linear.accepts(greys(7, {2, 0, 13, 35, 55, 70, 70})));
  EXPECT_FALSE(linear.accepts(greys(7, {3, 0, 15, 35, 55, 70, 70})));
}

TEST(ResizeReference, TakesEitherNeighbourOnlyOnABoundary) {
  const Expected nearest = expected("resize", "--size 7x1 --sampling nearest", {greys(2, {0, 9})});
  EXPECT_TRUE(nearest.accepts(greys(7, {0, 0, 0, 0, 9, 9, 9})));
  EXPECT_TRUE(nearest.accepts(greys(7, {0, 0, 0, 9, 9, 9, 9})));
  EXPECT_FALSE(nearest.accepts(greys(7, {0, 0, 9, 9, 9, 9, 9})));
}

TEST(ResizeReference, FlipsUpsideDown) {
  const Expected flipped =
      expected("resize", "--size 2x2 --sampling nearest --flip", {greys(2, {1, 2, 3, 4})});
  EXPECT_EQ(channel_of(flipped.grid, 0), (Values{3, 4, 1, 2}));
}

TEST(MergeReference, LaysPremultipliedColours) {
  const auto pixel = [](const Values& values) { return grid_of({1, 1, 4}, values); };
  const auto on = [&](const Values& base) {
    return expected("merge", "", {pixel(base), pixel({255, 0, 0, 51}), pixel({0, 255, 0, 102})});
  };
  // B covers 0.4, A covers 0.2 of the other 0.6, and 0.48 is left for the base.
  EXPECT_EQ(on({0, 0, 255, 255}).grid.values, (Values{31, 102, 122, 255}));
  const Expected on_nothing = on({0, 0, 255, 0});
  EXPECT_EQ(on_nothing.grid.values, (Values{59, 196, 0, 133}));
  EXPECT_TRUE(on_nothing.accepts(pixel({64, 196, 5, 133})));
  EXPECT_FALSE(on_nothing.accepts(pixel({59, 196, 6, 133})));
  EXPECT_FALSE(on_nothing.accepts(pixel({59, 196, 0, 135})));
}

TEST(MergeReference, PutsLayersAtTheirCorners) {
  const Expected merged = expected("merge", "--at-a 1,0 --at-b 0,1",
                                   {greys(2, {1, 2, 3, 4}), greys(1, {50}), greys(1, {60})});
  EXPECT_EQ(channel_of(merged.grid, 0), (Values{1, 50, 60, 4}));
}

TEST(OpticalflowReference, FollowsASlope) {
  // In the middle, the gradient is 0.8 + 0.6 and the change 0.2: v = 0.2 * 1.4 / sqrt(1.97).
  const Values prev = {0, 102, 204};
  const Values curr = {0, 51, 153};
  const Grid right = expected("opticalflow", "", {greys(3, prev), greys(3, curr)}).grid;
  const Grid up = expected("opticalflow", "", {greys(1, curr), greys(1, prev)}).grid;
  for (int part = 0; part < 4; ++part) {
    EXPECT_NEAR(right.at(1, 0, part), part == 0 ? 0.199492 : 0, 1e-6);
    EXPECT_NEAR(up.at(0, 1, part), part == 3 ? 0.199492 : 0, 1e-6);
  }
}

TEST(OpticalflowReference, DropsShortMotions) {
  const Grid flow =
      expected("opticalflow", "--threshold 0.15", {greys(3, {0, 102, 204}), greys(3, {0, 51, 180})})
          .grid;
  EXPECT_GT(flow.at(1, 0, 0), 0.19);
  EXPECT_EQ(flow.at(2, 0, 0), 0);  // It would be 0.094.
}

TEST(RaycastReference, SumsUniformMatter) {
  const auto centre = [](double emitted, double passed, double yaw = 0, double pitch = 0) {
    const Grid transfer = grid_of({2, 4}, {emitted, 0, 0, passed, emitted, 0, 0, passed});
    return cast_rays(grid_of({1, 1, 1}, {0.5}), transfer, {{1, 1}, yaw, pitch}).values[0];
  };
  EXPECT_NEAR(centre(0.4, 1), 102, 1e-6);
  EXPECT_NEAR(centre(0.4, 1, 45, 35.26439), 176.67, 0.01);  // Along the diagonal.
  // A geometric series: 255 * emitted * 0.01 * q (1 - q^n) / (1 - q), with q = passed^0.01.
  EXPECT_NEAR(centre(1, 0.25), 137.00, 0.01);
  EXPECT_NEAR(centre(4, 0), 206.07, 0.01);  // Clamped to 0.01, and stopped at n = 66.
}

TEST(RaycastReference, ShowsAVoxelWhereTheCameraSaysItIs) {
  const Grid volume = grid_of({2, 2, 2}, {0, 1, 0, 0, 0, 0, 0, 0});  // High x, low y, low z.
  const Grid transfer = grid_of({2, 4}, {0, 0, 0, 1, 1, 0, 0, 1});
  const auto seen = [&](double yaw, double pitch, int x, int y) {
    return cast_rays(volume, transfer, {{4, 4}, yaw, pitch}).at(x, y);
  };
  const double bright = 110.99;  // 255 * 0.9330 * 0.9330 / 2
  EXPECT_NEAR(seen(0, 0, 2, 1), bright, 0.01);
  EXPECT_NEAR(seen(90, 0, 2, 1), bright, 0.01);
  EXPECT_NEAR(seen(-90, 0, 1, 1), bright, 0.01);
  EXPECT_NEAR(seen(0, 90, 2, 2), bright, 0.01);
  EXPECT_EQ(seen(0, 0, 3, 1), 0);
}

TEST(RaycastReference, ShadesASlopeSeenEdgeOn) {
  const Grid ramp = grid_of({1, 1, 4}, {0, 0.25, 0.5, 0.75});  // Its gradient is (1, 0, 0).
  const Grid transfer = grid_of({2, 4}, {0.8, 0, 0, 1, 0.8, 0, 0, 1});
  EXPECT_NEAR(cast_rays(ramp, transfer, {{1, 1}, 0, 0, true}).values[0], 102, 1e-6);
  EXPECT_NEAR(cast_rays(ramp, transfer, {{1, 1}, 90, 0, true}).values[0], 204, 1e-6);
}

TEST(HistogramReference, CountsEachChannelInItsRow) {
  Grid counts(256, 3, 1);
  counts.at(7, 0) = 2;
  counts.at(0, 1) = counts.at(255, 1) = counts.at(9, 2) = counts.at(7, 2) = 1;
  const Grid picture = grid_of({1, 2, 4}, {7, 0, 9, 0, 7, 255, 7, 100});
  EXPECT_EQ(expected("histogram", "", {picture}).grid.values, counts.values);
}

TEST(EffectReference, ChangesFramesAndRegions) {
  const Grid frame = as_clip(grid_of({1, 1, 4}, {255, 254, 251, 255}), 1);
  EXPECT_EQ(expected("video", "", {frame}).grid.values, (Values{253, 253, 253, 255}));
  EXPECT_EQ(expected("video", "--effect negaposi", {frame}).grid.values, (Values{0, 1, 4, 255}));

  const Grid reds = make_grid(9, 9, 4, [](int, int, int part) { return part == 0 ? 20 : 0; });
  const Grid part = expected("opencv_interop", "--roi 3,2,5,3", {reds}).grid;
  EXPECT_EQ((Values{part.at(3, 2), part.at(7, 4), part.at(2, 2), part.at(8, 4), part.at(7, 5)}),
            (Values{6, 6, 20, 20, 20}));
  EXPECT_EQ(part.at(0, 0, alpha), 255);
}

}  // namespace
}  // namespace tutor
