#include "tutor/judging/mistakes.hpp"

#include <algorithm>
#include <cmath>

namespace tutor {

const Mistake* find_mistake(const Case& test, const Expected& expected, const Grid& got) {
  const bool same_shape = got.shape == expected.grid.shape;
  const std::function<double(size_t)> tolerance = [&](size_t index) {
    const double allowed = expected.tolerance(same_shape ? index : 0);
    // An array's tolerance is scaled to the right result, which the mistaken one may dwarf.
    return test.output->is_picture ? allowed
                                   : std::max(allowed, 1e-5 * std::abs(got.values[index]));
  };
  for (const Mistake& mistake : test.mistakes) {
    const Grid result = mistake.result(test);
    const Expected mistaken = {test.output->is_picture ? eight_bit(result).grid : result,
                               tolerance};
    // One that makes no difference in this case explains nothing.
    if (mistaken.accepts(got) && !expected.accepts(mistaken.grid)) {
      return &mistake;
    }
  }
  return nullptr;
}

}  // namespace tutor
