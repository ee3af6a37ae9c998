#include "common/io/limits.hpp"

#include <algorithm>

#include "common/io/file.hpp"

namespace common {
namespace {

[[noreturn]] void refuse_size(const std::string& subject, const std::string& size,
                              const std::string& limit) {
  refuse(subject, size + " is too large: the limit is " + limit);
}

std::string element_limit() {
  return std::to_string(max_elements) + " (2^28) in all";
}

}  // namespace

size_t checked_pixel_count(const std::string& subject, std::int64_t width, std::int64_t height) {
  const std::string size = std::to_string(width) + "x" + std::to_string(height) + " pixels";
  if (width < 1 || height < 1) {
    refuse(subject, size + " is too small: each side must be at least 1");
  }
  if (width > max_picture_side || height > max_picture_side) {
    refuse_size(subject, size, std::to_string(max_picture_side) + " on a side");
  }
  const auto count = static_cast<size_t>(width * height);
  if (count > max_elements) {
    refuse_size(subject, size, element_limit());
  }
  return count;
}

size_t checked_value_count(const std::string& subject, const std::vector<size_t>& shape) {
  constexpr std::uint64_t too_many = max_elements + 1;  // Stopping here rules out an overflow.
  std::uint64_t count = 1;
  std::string size;
  for (const size_t extent : shape) {
    count = std::min(count * std::min<std::uint64_t>(extent, too_many), too_many);
    size += (size.empty() ? "" : "x") + std::to_string(extent);
  }
  if (count == too_many) {
    refuse_size(subject, size + " values", element_limit());
  }
  return count;
}

}  // namespace common
