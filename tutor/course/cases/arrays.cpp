#include "tutor/course/cases/arrays.hpp"

#include <cmath>
#include <memory>

namespace tutor {

void Sum::add(double term) {
  value_ += term;
  magnitude_ += std::abs(term);
  terms_ += 1;
  is_whole_ = is_whole_ && term == std::floor(term);
}

double Sum::tolerance() const {
  return is_whole_ && magnitude_ < 0x1p24 ? 0 : terms_ * 0x1p-23 * magnitude_;
}

Grid as_sequence(std::vector<double> values) {
  Grid grid(std::vector<size_t>{values.size()});
  grid.values = std::move(values);
  return grid;
}

Expected exactly(Grid grid) {
  return {std::move(grid), [](size_t) { return 0.0; }};
}

Expected within(Grid grid, std::vector<double> tolerances) {
  const auto shared = std::make_shared<const std::vector<double>>(std::move(tolerances));
  return {std::move(grid), [shared](size_t index) { return shared->at(index); }};
}

Case with_array(Case test, Sample second, const std::string& file) {
  test.data += " and " + second.name;
  test.inputs.push_back({file, &npy_format, std::move(second.grid)});
  return test;
}

std::vector<std::string> option(const std::string& name, const std::string& value) {
  return value.empty() ? std::vector<std::string>() : std::vector{name, value};
}

size_t length_at(Scale scale) {
  return scale == Scale::profile ? profiled_length : scale == Scale::cpu ? 1 << 22 : 1 << 24;
}

CountLimit coalesced_loads(double most) {
  return {Measure::load_cache_lines, most,
          "Neighbouring work-items read too far apart. Let them read neighbouring values, and go "
          "through local memory if each needs a run of its own."};
}

CountLimit coalesced_array_stores(double most) {
  return {Measure::store_cache_lines, most,
          "Neighbouring work-items write too far apart, or too often. Put the results in order in "
          "local memory, and let neighbours write neighbouring values."};
}

}  // namespace tutor
