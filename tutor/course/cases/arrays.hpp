// What the specs of Part 4 share: cases on arrays, and the accepted error of a sum.
#pragma once

#include <string>
#include <vector>

#include "tutor/course/cases/spec.hpp"

namespace tutor {

class Sum {
 public:
  void add(double term);
  double value() const { return value_; }
  // For floats added in any order. None for whole numbers, while a float holds every sum of some.
  double tolerance() const;

 private:
  double value_ = 0;
  double magnitude_ = 0;
  double terms_ = 0;
  bool is_whole_ = true;
};

Grid as_sequence(std::vector<double> values);
Expected exactly(Grid grid);
Expected within(Grid grid, std::vector<double> tolerances);

// With a second array, called `file`.
Case with_array(Case test, Sample second, const std::string& file);

// An empty `value` leaves the option out.
std::vector<std::string> option(const std::string& name, const std::string& value);

// A launch of few enough instructions is counted whole, which a later one may need for its
// addresses.
constexpr size_t profiled_length = 1 << 15;
size_t length_at(Scale scale);

// So many for each of the profiled case's values, or for each 32: a warp's worth.
constexpr double per_value(double count) {
  return count * profiled_length;
}
constexpr double per_32_values(double count) {
  return per_value(count) / 32;
}

CountLimit coalesced_loads(double most);
CountLimit coalesced_array_stores(double most);

}  // namespace tutor
