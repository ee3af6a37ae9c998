#include "common/io/filter.hpp"

#include <algorithm>
#include <cmath>

#include "common/io/file.hpp"

namespace common {
namespace {

constexpr int max_filter_width = 31;

struct NamedFilter {
  const char* name;
  size_t width;
  float divisor;
  float weights[25];
};

// clang-format off
constexpr NamedFilter named_filters[] = {
    {"identity",  1,   1, {1}},
    {"box3",      3,   9, { 1,  1, 1,    1,  1,  1,   1,  1, 1}},
    {"sharpen",   3,   1, { 0, -1, 0,   -1,  5, -1,   0, -1, 0}},
    {"emboss",    3,   1, {-2, -1, 0,   -1,  1,  1,   0,  1, 2}},
    {"laplacian", 3,   1, { 0,  1, 0,    1, -4,  1,   0,  1, 0}},
    {"gaussian5", 5, 256, {1,  4,  6,  4, 1,
                           4, 16, 24, 16, 4,
                           6, 24, 36, 24, 6,
                           4, 16, 24, 16, 4,
                           1,  4,  6,  4, 1}},
};
// clang-format on

Array read_filter_file(const std::string& path) {
  Array filter = read_matrix(path);
  const int width = filter.columns();
  if (filter.rows() != width || width % 2 == 0 || width > max_filter_width) {
    refuse(path, "a filter must be square, of odd width from 1 to " +
                     std::to_string(max_filter_width) + ", but this one is " +
                     std::to_string(width) + " wide and " + std::to_string(filter.rows()) +
                     " high");
  }
  require_all(
      path, filter, [](float weight) { return std::isfinite(weight); }, "a filter must be finite");
  filter.shape.assign(2, width);  // A lone number has fewer dimensions.
  return filter;
}

}  // namespace

Array read_filter(const std::string& name_or_path) {
  for (const NamedFilter& named : named_filters) {
    if (name_or_path == named.name) {
      Array filter({named.width, named.width});
      std::transform(named.weights, named.weights + filter.values.size(), filter.values.begin(),
                     [&](float weight) { return weight / named.divisor; });
      return filter;
    }
  }
  if (name_or_path.find_first_of("./\\") == std::string::npos) {
    throw UsageError("There is no filter called \"" + name_or_path + "\". Choose " + filter_help +
                     ".");
  }
  return read_filter_file(name_or_path);
}

}  // namespace common
