#include "tutor/base/ini.hpp"

#include <cstdlib>

#include "common/io/encoding.hpp"
#include "common/io/file.hpp"
#include "common/io/table.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

std::string without_comment(const std::string& line, const IniSyntax& syntax) {
  const std::string key = common::lower_case(trim(line.substr(0, line.find('='))));
  return trim(line.substr(0, (line + " ").find(syntax.prose_keys.count(key) > 0 ? " # " : "#")));
}

int format_in(const fs::path& file, const IniEntry& first, const IniSyntax& syntax) {
  const double format = first.key == "format" ? parse_amount(first.value).value_or(0) : 0;
  if (format > syntax.newest_format) {
    common::refuse_line(file, first.line, cat("this ", syntax.noun, " is for a newer cltutor"));
  }
  if (format < 1 || format != static_cast<int>(format)) {
    common::refuse_line(file, first.line,
                        cat("the file starts with the line: format = ", syntax.newest_format));
  }
  return static_cast<int>(format);
}

}  // namespace

IniFile read_ini(const fs::path& file, const IniSyntax& syntax) {
  const fs::path shown = short_path(file);
  if (fs::is_regular_file(file) && fs::file_size(file) > 1 << 20) {
    common::refuse(shown, "it may hold at most 1 MiB");
  }
  IniFile ini;
  for (const std::string& whole_line : split(common::read_text(file), '\n')) {
    const int number = ++ini.last_line;
    const std::string line = without_comment(on_one_line(whole_line), syntax);
    if (line.empty()) {
      continue;
    }
    const size_t equals = syntax.keys_may_hold_equals ? line.rfind('=') : line.find('=');
    const IniEntry entry = {number, common::lower_case(trim(line.substr(0, equals))),
                            equals == std::string::npos ? "" : trim(line.substr(equals + 1))};
    if (ini.format == 0) {
      ini.format = format_in(shown, entry, syntax);
    } else if (line.size() > 2 && line.front() == '[' && line.back() == ']') {
      ini.sections.push_back({number, trim(line.substr(1, line.size() - 2))});
    } else if (equals == std::string::npos) {
      common::refuse_line(shown, number, "expected [SECTION], or KEY = VALUE");
    } else {
      if (ini.sections.empty()) {
        ini.sections.push_back({number});
      }
      ini.sections.back().entries.push_back(entry);
    }
  }
  return ini;
}

std::optional<double> parse_amount(const std::string& text) {
  const std::string number = replace_all(text, ",", ".");
  char* end = nullptr;
  const double value = std::strtod(number.c_str(), &end);
  const bool is_plain = number.find_first_of("0123456789.") == 0 &&
                        number.find_first_not_of("0123456789.eE+-") == std::string::npos;
  return is_plain && *end == '\0' && value <= 1e15 ? std::optional(value) : std::nullopt;
}

}  // namespace tutor
