#include "common/io/ppm.hpp"

#include <array>
#include <charconv>

#include "common/io/file.hpp"
#include "common/io/limits.hpp"

namespace common {
namespace {

constexpr size_t max_header_length = 4096;  // Or an endless comment would fill the memory.
constexpr std::string_view word_ends = " \t\n\v\f\r#";
constexpr std::string_view spaces = word_ends.substr(0, word_ends.size() - 1);

// Takes the next word off `text`, with the one space that ends it. A comment counts as a space.
std::optional<std::string_view> take_word(std::string_view& text) {
  std::string_view word;
  while (word.empty()) {
    const size_t end = text.find_first_of(word_ends);
    const size_t last =
        end != text.npos && text[end] == '#' ? text.find_first_of("\r\n", end) : end;
    if (last == text.npos) {
      return std::nullopt;
    }
    word = text.substr(0, end);
    text.remove_prefix(last + 1);
  }
  return word;
}

// Judged from the first two bytes, since another format may have no space to end a word.
void require_magic(std::string_view text, const std::string& subject) {
  const std::string_view start =
      text.substr(std::min(text.find_first_not_of(spaces), text.size()), 2);
  if (start != std::string_view("P6").substr(0, start.size())) {
    refuse(subject,
           "this is not binary PPM, which starts with P6. "
           "ffmpeg writes that with -f image2pipe -c:v ppm");
  }
}

std::int64_t to_number(std::string_view word, const std::string& subject) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) {
    refuse(subject, "its header must hold a width, a height and 255, as whole numbers");
  }
  return number;
}

}  // namespace

std::optional<PpmHeader> parse_ppm_header(std::string_view bytes, const std::string& subject) {
  const std::string_view head = bytes.substr(0, max_header_length);
  require_magic(head, subject);
  std::string_view rest = head;
  std::array<std::string_view, 4> words;
  for (std::string_view& word : words) {
    const std::optional<std::string_view> found = take_word(rest);
    if (!found && head.size() == max_header_length) {
      refuse(subject, "its header is longer than " + std::to_string(max_header_length) + " bytes");
    }
    if (!found) {
      return std::nullopt;
    }
    word = *found;
  }
  if (words[0] != "P6") {
    refuse(subject, "its header must have a space after P6");
  }
  const std::int64_t width = to_number(words[1], subject);
  const std::int64_t height = to_number(words[2], subject);
  checked_pixel_count(subject, width, height);
  if (const std::int64_t white = to_number(words[3], subject); white != 255) {
    refuse(subject, "its samples must go up to 255, not " + std::to_string(white) +
                        ". ffmpeg writes such with -pix_fmt rgb24");
  }
  return PpmHeader{static_cast<int>(width), static_cast<int>(height), head.size() - rest.size()};
}

std::string ppm_header_text(int width, int height) {
  return "P6\n" + std::to_string(width) + " " + std::to_string(height) + "\n255\n";
}

}  // namespace common
