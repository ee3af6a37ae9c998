#include "tutor/base/text.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>

#include "common/io/encoding.hpp"

namespace tutor {

std::string number_text(double value) {
  char text[32] = "";
  for (int digits = 6; digits <= 9; ++digits) {
    std::snprintf(text, sizeof(text), "%.*g", digits, value);
    if (std::strtof(text, nullptr) == static_cast<float>(value)) {
      break;
    }
  }
  return text;
}

std::string rounded(double value) {
  const int decimals = value >= 99.95 ? 0 : value >= 9.995 ? 1 : value >= 0.9995 ? 2 : 3;
  char text[64] = "";
  std::snprintf(text, sizeof(text), "%.*f", decimals, value);
  return text;
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

bool ends_with(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string trim(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) {
    return "";
  }
  return std::string(text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1));
}

std::string without_spaces(std::string text) {
  const auto is_space = [](unsigned char letter) { return std::isspace(letter) != 0; };
  text.erase(std::remove_if(text.begin(), text.end(), is_space), text.end());
  return text;
}

std::string on_one_line(std::string text) {
  for (const char* space : {"\t", "\n", "\u00a0", "\u2007", "\u2009", "\u202f", "\u3000"}) {
    text = replace_all(text, space, " ");
  }
  const auto both_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
  text.erase(std::unique(text.begin(), text.end(), both_spaces), text.end());
  return trim(text);
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string between(std::string_view text, std::string_view before, std::string_view after) {
  const size_t start = text.find(before);
  if (start == std::string_view::npos) {
    return "";
  }
  text.remove_prefix(start + before.size());
  const size_t end = text.find(after);
  return end == std::string_view::npos ? "" : std::string(text.substr(0, end));
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const size_t end = text.find(separator);
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  }
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < parts.size(); ++i) {
    text.append(i == 0 ? "" : separator).append(parts[i]);
  }
  return text;
}

std::string count_of(size_t count, const std::string& noun) {
  return cat(count, " ", noun, count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
  std::string clean = common::to_utf8(text, "UTF-8", u'?');
  for (size_t i = 0; i < clean.size(); ++i) {
    const auto byte = static_cast<unsigned char>(clean[i]);
    if (byte == 0xC2 && static_cast<unsigned char>(clean[i + 1]) < 0xA0) {
      clean.replace(i, 2, "??");  // The second set of control characters, from U+0080.
    } else if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F) {
      clean[i] = '?';
    }
  }
  return clean;
}

std::string escape(const std::string& text) {
  std::string html;
  for (const char letter : printable(text)) {
    html +=
        contains("&<>\"'", {&letter, 1}) ? cat("&#", static_cast<int>(letter), ";") : cat(letter);
  }
  return html;
}

std::string shell_quote(const std::string& word) {
  const char* plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@";
  if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) {
    return word;
  }
  return "'" + replace_all(word, "'", "'\\''") + "'";
}

std::string fingerprint(std::string_view bytes) {
  unsigned long long hash = 14695981039346656037ULL;  // FNV-1a, the same on every machine.
  for (const char byte : bytes) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 1099511628211ULL;
  }
  char text[17] = "";
  std::snprintf(text, sizeof(text), "%016llx", hash);
  return text;
}

}  // namespace tutor
