// A reference's result, and how far from it a program may be.
#pragma once

#include <limits>

#include "tutor/course/cases/grid.hpp"

namespace tutor {

constexpr double not_judged = std::numeric_limits<double>::infinity();

struct Expected {
  Grid grid;
  // The largest accepted distance from the value at this index, or not_judged.
  std::function<double(size_t index)> tolerance;
  // Optional: a second chance, where the contract allows either of two results.
  std::function<bool(const Grid& got, size_t index)> also_accepts;

  // Whether `value` would do for the value at `index`.
  bool is_near(size_t index, double value) const;
  // `got` must have the expected shape.
  bool accepts(const Grid& got, size_t index) const;
  std::vector<size_t> wrong_indices(const Grid& got) const;
  // The same shape, and no value wrong.
  bool accepts(const Grid& got) const;
};

// Rounds and saturates a picture. Its colours may be `levels` off, and its alpha `alpha_levels`.
Expected eight_bit(Grid picture, double levels = 0, double alpha_levels = 0);

// The same, but the outer `margin` pixels are not judged.
Expected without_border(Expected expected, int margin);

}  // namespace tutor
