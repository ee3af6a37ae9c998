// A reference's result, and how far from it a program may be.
#pragma once

#include <limits>

#include "tutor/course/cases/grid.hpp"

namespace tutor {

constexpr double not_judged = std::numeric_limits<double>::infinity();

// How many pixels or values may lie outside the tolerance.
struct Outliers {
  size_t most = 0;
  size_t values_each = 1;  // A pixel counts once, whichever of its channels are off.
};

struct Expected {
  Grid grid;
  // The largest accepted distance from the value at this index, or not_judged.
  std::function<double(size_t index)> tolerance;
  // Optional: a second chance, where the contract allows either of two results.
  std::function<bool(const Grid& got, size_t index)> also_accepts;
  Outliers outliers;
  // For a case's further outputs, in the order of each_output().
  std::vector<Expected> others;

  // Whether `value` would do for the value at `index`.
  bool is_near(size_t index, double value) const;
  // `got` must have the expected shape.
  bool accepts(const Grid& got, size_t index) const;
  std::vector<size_t> wrong_indices(const Grid& got) const;
  // The same shape, and no value wrong but the outliers. It says nothing of `others`.
  bool accepts(const Grid& got) const;
  // Whether a program that gave these very results would pass, in every output.
  bool accepts_all(const Expected& results) const;
};

// Rounds and saturates a picture. Its colours may be `levels` off, and its alpha `alpha_levels`.
Expected eight_bit(Grid picture, double levels = 0, double alpha_levels = 0);

// The same, but the outer `margin` pixels are not judged.
Expected without_border(Expected expected, int margin);

}  // namespace tutor
