#include "common/io/encoding.hpp"

#include <algorithm>

namespace common {
namespace {

constexpr char32_t replacement_character = 0xfffd;

enum class Utf16 { no, little_endian, big_endian };

Utf16 detect_utf16(std::string_view bytes) {
  // Without a byte-order mark, the zero halves of the first two characters give it away.
  const auto zeros_from = [&](size_t i) {
    return bytes.size() >= 4 && bytes[i] == 0 && bytes[i + 2] == 0 && bytes[1 - i] != 0 &&
           bytes[3 - i] != 0;
  };
  if (bytes.substr(0, 2) == "\xff\xfe" || zeros_from(1)) {
    return Utf16::little_endian;
  }
  return bytes.substr(0, 2) == "\xfe\xff" || zeros_from(0) ? Utf16::big_endian : Utf16::no;
}

void append_utf8(std::string& text, char32_t code) {
  const int followers = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr char32_t lead_bits[] = {0x00, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(lead_bits[followers] | code >> 6 * followers);
  for (int i = followers - 1; i >= 0; --i) {
    text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
  }
}

std::string from_utf16(std::string_view bytes, Utf16 order) {
  const size_t high = order == Utf16::big_endian ? 0 : 1;
  const auto unit_at = [&](size_t i) -> char32_t {
    return i + 1 < bytes.size() ? static_cast<unsigned char>(bytes[i + high]) << 8 |
                                      static_cast<unsigned char>(bytes[i + 1 - high])
                                : replacement_character;
  };
  std::string text;
  for (size_t i = 0; i < bytes.size(); i += 2) {
    char32_t code = unit_at(i);
    if ((code & 0xfc00) == 0xd800 && (unit_at(i + 2) & 0xfc00) == 0xdc00) {
      i += 2;
      code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(i) & 0x3ff));
    } else if ((code & 0xf800) == 0xd800) {
      code = replacement_character;  // Half a pair.
    }
    append_utf8(text, code);
  }
  return text;
}

bool is_utf8(std::string_view bytes) {
  int followers = 0;
  unsigned char lowest = 0x80;
  unsigned char highest = 0xbf;
  for (const unsigned char byte : bytes) {
    if (followers > 0 ? byte < lowest || byte > highest
                      : byte >= 0x80 && (byte < 0xc2 || byte > 0xf4)) {
      return false;
    }
    followers = followers > 0 ? followers - 1 : (byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0);
    // These four would otherwise start an overlong form, a surrogate or a code beyond Unicode.
    lowest = byte == 0xe0 ? 0xa0 : byte == 0xf0 ? 0x90 : 0x80;
    highest = byte == 0xed ? 0x9f : byte == 0xf4 ? 0x8f : 0xbf;
  }
  return followers == 0;
}

std::string from_windows_1252(std::string_view bytes) {
  // Every other byte has the value of its Unicode character.
  constexpr std::u16string_view from_0x80 =
      u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  static_assert(from_0x80.size() == 0x20);
  std::string text;
  for (const unsigned char byte : bytes) {
    append_utf8(text, byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte);
  }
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
  return detect_utf16(start) == Utf16::no && start.find('\0') != std::string_view::npos;
}

std::string decode_text(std::string bytes) {
  const Utf16 order = detect_utf16(bytes);
  std::string text = order == Utf16::no ? std::move(bytes) : from_utf16(bytes, order);
  const std::string_view byte_order_mark = "\xef\xbb\xbf";
  while (text.compare(0, byte_order_mark.size(), byte_order_mark) == 0) {
    text.erase(0, byte_order_mark.size());
  }
  if (!is_utf8(text)) {
    text = from_windows_1252(text);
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
