#include "tutor/course/cases/expected.hpp"

#include <algorithm>
#include <cmath>

namespace tutor {

bool Expected::is_near(size_t index, double value) const {
  const double wanted = grid.values[index];
  if (value == wanted || (std::isnan(value) && std::isnan(wanted))) {
    return true;
  }
  const double allowed = tolerance(index);
  return allowed == not_judged || std::abs(value - wanted) <= allowed;
}

bool Expected::accepts(const Grid& got, size_t index) const {
  return is_near(index, got.values[index]) || (also_accepts && also_accepts(got, index));
}

std::vector<size_t> Expected::wrong_indices(const Grid& got) const {
  std::vector<size_t> wrong;
  for (size_t i = 0; i < grid.values.size(); ++i) {
    if (!accepts(got, i)) {
      wrong.push_back(i);
    }
  }
  return wrong;
}

bool Expected::accepts(const Grid& got) const {
  if (got.shape != grid.shape) {
    return false;
  }
  std::vector<size_t> wrong = wrong_indices(got);
  const auto end = std::unique(wrong.begin(), wrong.end(), [&](size_t a, size_t b) {
    return a / outliers.values_each == b / outliers.values_each;
  });
  return static_cast<size_t>(end - wrong.begin()) <= outliers.most;
}

bool Expected::accepts_all(const Expected& results) const {
  return accepts(results.grid) &&
         std::equal(others.begin(), others.end(), results.others.begin(), results.others.end(),
                    [](const Expected& own, const Expected& one) { return own.accepts(one.grid); });
}

Expected eight_bit(Grid picture, double levels, double alpha_levels) {
  for (double& value : picture.values) {
    value = std::round(std::clamp(value, 0.0, 255.0));
  }
  return {std::move(picture),
          [=](size_t index) { return index % 4 == alpha ? alpha_levels : levels; }};
}

Expected without_border(Expected expected, int margin) {
  const Grid& grid = expected.grid;
  expected.tolerance = [margin, width = grid.width, height = grid.height, channels = grid.channels,
                        inner = expected.tolerance](size_t index) {
    const auto x = static_cast<int>(index / channels % width);
    const auto y = static_cast<int>(index / channels / width);
    return std::min({x, y, width - 1 - x, height - 1 - y}) < margin ? not_judged : inner(index);
  };
  return expected;
}

}  // namespace tutor
