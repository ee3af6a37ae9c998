// How large a picture or an array may be. Within these limits, an index into one fits an int.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace common {

inline constexpr size_t max_elements = size_t{1} << 28;  // Pixels, or values of an array.
inline constexpr int max_picture_side = 65535;

// Each returns the number of elements, or fails with a message that starts with `subject`.
size_t checked_pixel_count(const std::string& subject, std::int64_t width, std::int64_t height);
size_t checked_value_count(const std::string& subject, const std::vector<size_t>& shape);

}  // namespace common
