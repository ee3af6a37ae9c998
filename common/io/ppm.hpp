// The header of a binary PPM frame: "P6", the width, the height and 255. Packed RGB follows it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace common {

struct PpmHeader {
  int width;
  int height;
  size_t length;  // Of the header itself, in bytes.

  size_t pixel_bytes() const { return size_t{3} * width * height; }
};

// The header that `bytes` starts with, or nothing if more bytes are needed to tell.
// Fails with a message that starts with `subject` if no more bytes could make it right.
std::optional<PpmHeader> parse_ppm_header(std::string_view bytes, const std::string& subject);

std::string ppm_header_text(int width, int height);

}  // namespace common
