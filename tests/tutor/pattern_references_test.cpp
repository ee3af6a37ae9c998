// Part 4's references, against values worked out from the contract.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/tutor/references.hpp"

namespace tutor {
namespace {

const Grid four = grid_of({2, 2}, {3, -1, 4, 0});

TEST(Reference, ReduceIsExactOnWholeNumbersOnly) {
  EXPECT_EQ(expected("reduce", "", {four}).grid.values, Values{6});
  EXPECT_EQ(expected("reduce", "", {four}).tolerance(0), 0);
  EXPECT_EQ(expected("reduce", "", {grid_of({2}, {0.5, -1.5})}).tolerance(0), 2 * 0x1p-23 * 2);
  EXPECT_EQ(expected("reduce", "--op min", {four}).grid.values, Values{-1});
  EXPECT_EQ(expected("reduce", "--op max", {four}).grid.values, Values{4});
}

TEST(Reference, Sequences) {
  EXPECT_EQ(expected("scan", "", {four}).grid.values, (Values{3, 2, 6, 6}));
  EXPECT_EQ(expected("scan", "--exclusive", {four}).grid.values, (Values{0, 3, 2, 6}));
  EXPECT_EQ(expected("compact", "", {four}).grid.values, (Values{3, 4}));
  EXPECT_EQ(expected("compact", "--above 4", {four}).grid.shape, std::vector<size_t>{0});
  EXPECT_EQ(expected("sort", "", {four}).grid.values, (Values{-1, 0, 3, 4}));
}

TEST(Reference, Products) {
  EXPECT_EQ(expected("matmul", "", {four, grid_of({2, 3}, {1, 2, 3, 4, 5, 6})}).grid.values,
            (Values{-1, 1, 3, 4, 8, 12}));
  EXPECT_EQ(
      expected("spmv", "", {grid_of({3, 3}, {1, 2, 2, 1, 2, 5, 1, 2, 1}), grid_of({2}, {7, 10})})
          .grid.values,
      Values{60});
}

TEST(Reference, SoftmaxAndHeat) {
  EXPECT_NEAR(expected("softmax", "", {grid_of({1, 2}, {1000, 1000 + std::log(3)})}).grid.values[1],
              0.75, 1e-12);
  EXPECT_EQ(expected("heat", "--steps 1 --rate 0.25", {four}).grid.values,
            (Values{2.25, 0.25, 2.75, 0.75}));
}

}  // namespace
}  // namespace tutor
