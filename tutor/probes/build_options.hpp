// Those of a kernel's build options that decide what its text means.
#pragma once

#include <cctype>
#include <string>
#include <vector>

namespace tutor {

struct BuildOptions {
  std::vector<std::string> include_dirs;  // Without their quotes.
  std::string language;                   // The macros and the standard, as they were given.
};

// Spaces part them, except between double quotes.
inline std::vector<std::string> option_words(const std::string& options) {
  std::vector<std::string> words(1);
  bool is_quoted = false;
  for (const char letter : options) {
    is_quoted = is_quoted != (letter == '"');
    if (is_quoted || std::isspace(static_cast<unsigned char>(letter)) == 0) {
      words.back() += letter;
    } else if (!words.back().empty() && words.back() != "-I" && words.back() != "-D") {
      words.emplace_back();
    }
  }
  return words;
}

inline BuildOptions parse_build_options(const std::string& options) {
  BuildOptions parsed;
  for (const std::string& word : option_words(options)) {
    const auto is = [&](const char* start) { return word.rfind(start, 0) == 0; };
    if (is("-I")) {
      parsed.include_dirs.push_back(is("-I\"") ? word.substr(3, word.size() - 4) : word.substr(2));
    } else if (is("-D") || is("-U") || is("-cl-std=")) {
      parsed.language += " " + word;
    }
  }
  return parsed;
}

}  // namespace tutor
