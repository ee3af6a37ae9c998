// The syntax that rubric.txt and exercise.txt share: a first line "format = N", [SECTIONS], lines
// of KEY = VALUE, and comments that start with #.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tutor/base/files.hpp"

namespace tutor {

struct IniEntry {
  int line = 0;
  std::string key;  // In lower case.
  std::string value;
};

struct IniSection {
  int line = 0;
  std::string heading;  // Empty for the entries above the first heading.
  std::vector<IniEntry> entries;
};

struct IniFile {
  int format = 0;
  int last_line = 0;
  std::vector<IniSection> sections;
};

struct IniSyntax {
  std::string noun;  // What a message calls the file.
  int newest_format = 1;
  // A sentence may speak of a #define, so after these keys a comment's # needs a space either side.
  std::set<std::string> prose_keys;
  bool keys_may_hold_equals = false;  // If not, values may.
};

// Fails with the line, for anything that is not of this syntax. A file without text has format 0.
IniFile read_ini(const fs::path& file, const IniSyntax& syntax);

// A number of at least 0, with a decimal point or comma and perhaps an exponent, and nothing else.
std::optional<double> parse_amount(const std::string& text);

}  // namespace tutor
