#include "tutor/judging/output/layouts.hpp"

#include <cmath>
#include <cstdint>
#include <cstring>

namespace tutor {

std::optional<Grid> grid_from(const std::string& bytes, const Grid& model, const Format& format) {
  Grid grid = model;
  const size_t count = grid.values.size();
  if (bytes.size() == count * sizeof(float)) {
    for (size_t i = 0; i < count; ++i) {
      float value = 0;
      std::memcpy(&value, &bytes[i * sizeof(value)], sizeof(value));
      std::int32_t whole = 0;
      std::memcpy(&whole, &value, sizeof(whole));
      // The bits of a count or a label are those of a float too small to be a result.
      grid.values[i] = std::fpclassify(value) == FP_SUBNORMAL ? whole : static_cast<double>(value);
    }
    return grid;
  }
  const size_t pixels = count / 4;
  if (!format.is_picture || (bytes.size() != 3 * pixels && bytes.size() != 4 * pixels)) {
    return std::nullopt;
  }
  const size_t each = bytes.size() / pixels;
  for (size_t i = 0; i < bytes.size(); ++i) {
    grid.values[i / each * 4 + i % each] = static_cast<unsigned char>(bytes[i]);
  }
  return grid;
}

}  // namespace tutor
