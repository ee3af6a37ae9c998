// Small things that std::string and std::vector lack.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace tutor {

// With as many digits as a float needs, and none that it does not: 3, 0.1, 1e+20.
std::string number_text(double value);
// To three figures, or to the nearest whole number: 0.183, 6.40, 1250.
std::string rounded(double value);

// Joins strings and numbers: cat("line ", 4).
template <typename... Parts>
std::string cat(const Parts&... parts) {
  std::string text;
  const auto append = [&text](const auto& part) {
    using Part = std::decay_t<decltype(part)>;
    if constexpr (std::is_floating_point_v<Part>) {
      text += number_text(part);
    } else if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

template <typename Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

// An environment variable. Empty if it is not set.
std::string variable(const char* name);

bool starts_with(std::string_view text, std::string_view prefix);
bool ends_with(std::string_view text, std::string_view suffix);
bool contains(std::string_view text, std::string_view part);
std::string trim(std::string_view text);
std::string without_spaces(std::string text);
// Trimmed, with one plain space for each run of any kind: pasted text has no-break spaces.
std::string on_one_line(std::string text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
// What lies between `before` and the next `after`; empty if either is missing.
std::string between(std::string_view text, std::string_view before, std::string_view after);

// A separator at the very end starts no further part.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

// "1 row", "2 rows".
std::string count_of(size_t count, const std::string& noun);
// Valid UTF-8 without control characters, so that a student's text cannot steer a terminal.
std::string printable(std::string_view text);
// For HTML: safe between tags and inside a quoted attribute.
std::string escape(const std::string& text);
// One word for a POSIX shell, whatever it holds.
std::string shell_quote(const std::string& word);

// For telling contents apart. It does not resist someone who wants a collision.
std::string fingerprint(std::string_view bytes);

}  // namespace tutor
