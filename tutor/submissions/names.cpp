#include "tutor/submissions/names.hpp"

#include <algorithm>
#include <cctype>

#include "common/io/encoding.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

// U+00C0 to U+017F without their accents.
constexpr std::string_view plain_letters =
    "aaaaaaaceeeeiiiidnoooooxouuuuyts"
    "aaaaaaaceeeeiiiidnooooo ouuuuyty"
    "aaaaaaccccccccddddeeeeeeeeeegggg"
    "gggghhhhiiiiiiiiiiiijjkkklllllll"
    "lllnnnnnnnnnoooooooorrrrrrssssss"
    "ssttttttuuuuuuuuuuuuwwyyyzzzzzzs";

}  // namespace

std::string name_key(const std::string& name) {
  std::string text = common::lower_case(printable(name));
  for (const auto& [from, to] : {std::pair("ß", "ss"), {"æ", "ae"}, {"Æ", "ae"}, {"’", ""}}) {
    text = replace_all(text, from, to);
  }
  std::string key;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const int code = byte >> 5 == 6 ? (byte & 0x1F) << 6 | (text[i + 1] & 0x3F) : 0;
    if (code >= 0xC0 && code < 0x180) {
      key += plain_letters[code - 0xC0];
      ++i;
    } else if (code == 0xA0 || (code >= 0x300 && code < 0x370)) {
      ++i;  // A no-break space, or an accent that macOS stores after its letter.
    } else if (byte >= 0x80 || std::isalnum(byte) != 0) {
      key += text[i];
    }
  }
  return key;
}

std::string file_name_for(const std::string& name) {
  std::string safe = printable(name.substr(0, 100));
  std::replace_if(
      safe.begin(), safe.end(),
      [](char c) { return contains("/\\:*?\"<>|\n\t", std::string(1, c)); }, '_');
  if (safe.empty() || safe[0] == '.' || safe[0] == '-') {
    safe.insert(0, "_");
  }
  return safe == name ? name : cat(safe, "-", fingerprint(name).substr(10));
}

}  // namespace tutor
