#include "tutor/judging/output/dependence.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace tutor {
namespace {

constexpr std::clock_t patience = 2 * CLOCKS_PER_SEC;

class Search {
 public:
  Search(const Case& test, size_t position, size_t index)
      : test_(test),
        input_(test_.inputs[position]),
        original_(input_.grid.values),
        index_(index),
        right_(test.expect(test).grid.values[index]) {
    for (const double value : original_) {
      lowest_ = std::isfinite(value) ? std::min(lowest_, value) : lowest_;
      highest_ = std::isfinite(value) ? std::max(highest_, value) : highest_;
    }
  }

  // Halves the elements until single ones are left.
  bool run(size_t first, size_t end, std::vector<size_t>& due) {
    if (std::clock() - start_ > patience) {
      return false;
    }
    if (end - first == 1) {
      // Both, because any pixel can be changed into one that a histogram's bin would count.
      if (matters(first, end, 0.38) && matters(first, end, 0.71)) {
        due.push_back(first);
      }
      return true;
    }
    const size_t middle = (first + end) / 2;
    return !(matters(first, end, 0.38) || matters(first, end, 0.71)) ||
           (run(first, middle, due) && run(middle, end, due));
  }

 private:
  // Moves each value round the input's range, by a little more or less than `turn` of it.
  bool matters(size_t first, size_t end, double turn) {
    const size_t each = element_size(input_);
    const double range = highest_ - lowest_;
    for (size_t i = first * each; i < end * each; ++i) {
      const double step = range * (turn + 0.1 * std::sin(i));
      const double moved = lowest_ + std::fmod(original_[i] - lowest_ + step, range);
      input_.grid.values[i] =
          input_.format->is_picture ? std::round(moved) : static_cast<float>(moved);
    }
    const Grid result = test_.expect(test_).grid;
    input_.grid.values = original_;
    return index_ >= result.values.size() ||
           std::abs(result.values[index_] - right_) > 1e-6 * std::abs(right_);
  }

  Case test_;
  InputFile& input_;
  std::vector<double> original_;
  size_t index_;
  double right_;
  double lowest_ = 0, highest_ = 1;
  std::clock_t start_ = std::clock();
};

}  // namespace

std::optional<std::vector<size_t>> due_elements(const Case& test, size_t position, size_t index) {
  if (test.reference != Reference::computed) {
    return std::nullopt;
  }
  const InputFile& input = test.inputs[position];
  const size_t elements = input.grid.values.size() / element_size(input);
  std::vector<size_t> due;
  const bool finished = elements == 0 || Search(test, position, index).run(0, elements, due);
  return finished ? std::optional(due) : std::nullopt;
}

}  // namespace tutor
