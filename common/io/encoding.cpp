#include "common/io/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <stdexcept>

namespace common {
namespace {

// iconv must be told the byte order. Where no mark gives it, the zero halves of the first two
// characters do. Null for anything but UTF-16.
const char* utf16_order(std::string_view bytes) {
  const auto zeros_from = [&](size_t i) {
    return bytes.size() >= 4 && bytes[i] == 0 && bytes[i + 2] == 0 && bytes[1 - i] != 0 &&
           bytes[3 - i] != 0;
  };
  if (bytes.substr(0, 2) == "\xff\xfe" || zeros_from(1)) {
    return "UTF-16LE";
  }
  return bytes.substr(0, 2) == "\xfe\xff" || zeros_from(0) ? "UTF-16BE" : nullptr;
}

std::string convert(std::string_view bytes, const std::string& from, const char* to,
                    const std::string& replacement) {
  iconv_t converter = iconv_open(to, from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw std::runtime_error("this system's iconv cannot read " + from);
  }
  const size_t unit = from.find("UTF-16") == 0 ? 2 : 1;
  std::string text;
  while (!bytes.empty()) {
    char block[1 << 16];
    char* in = const_cast<char*>(bytes.data());
    char* out = block;
    size_t left = bytes.size();
    size_t room = sizeof(block);
    const bool stuck = iconv(converter, &in, &left, &out, &room) == SIZE_MAX && errno != E2BIG;
    text.append(block, out).append(stuck ? replacement : "");
    bytes.remove_prefix(bytes.size() - left + (stuck ? std::min(unit, left) : 0));
  }
  iconv_close(converter);
  return text;
}

void unify_line_ends(std::string& text) {
  size_t kept = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') {
      text[kept++] = text[i] == '\r' ? '\n' : text[i];
    }
  }
  text.resize(kept);
}

}  // namespace

bool is_binary(std::string_view start) {
  return utf16_order(start) == nullptr && start.find('\0') != std::string_view::npos;
}

// By way of UTF-16, as iconv's own UTF-8 lets codes beyond Unicode through.
std::string to_utf8(std::string_view bytes, const std::string& encoding, char16_t replacement) {
  const std::string unit = {static_cast<char>(replacement), static_cast<char>(replacement >> 8)};
  return convert(convert(bytes, encoding, "UTF-16LE", unit), "UTF-16LE", "UTF-8", "");
}

std::string decode_text(std::string bytes) {
  const char* utf16 = utf16_order(bytes);
  std::string text = utf16 != nullptr ? to_utf8(bytes, utf16) : std::move(bytes);
  while (text.compare(0, 3, "\ufeff") == 0) {
    text.erase(0, 3);
  }
  if (to_utf8(text, "UTF-8") != text) {
    text = to_utf8(text, "WINDOWS-1252");
  }
  unify_line_ends(text);
  return text;
}

std::string lower_case(std::string text) {
  std::transform(text.begin(), text.end(), text.begin(), [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  });
  return text;
}

}  // namespace common
