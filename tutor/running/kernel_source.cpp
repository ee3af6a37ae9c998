#include "tutor/running/kernel_source.hpp"

#include <algorithm>

#include "tutor/probes/simulator/events.hpp"

namespace tutor {
namespace {

using Lines = std::vector<std::string>;

// The characters that agree, in the lines around these two. None if these two do not.
size_t agreement(const Lines& source, size_t at, const Lines& file, size_t file_at) {
  constexpr int reach = 30;
  const auto agrees = [&](int step) {
    return at + step < source.size() && file_at + step < file.size() &&
           contains(file[file_at + step], source[at + step]);
  };
  size_t length = 0;
  for (int step = -reach; step <= reach && agrees(0); ++step) {
    length += agrees(step) ? source[at + step].size() : 0;
  }
  return length;
}

// A line's text may stand in several places. The right one has the same lines around it.
std::optional<Location> locate_whole_line(const Sources& sources, const std::string& source,
                                          int number) {
  Lines lines = split(source, '\n');
  std::transform(lines.begin(), lines.end(), lines.begin(), trim);
  std::optional<Location> best;
  size_t most = std::min<size_t>(20, without_spaces(source).size() / 2);  // Less may be chance.
  for (const SourceFile& file : sources.all()) {
    const Lines file_lines = split(file.is_unnamed() ? "" : file.text, '\n');
    for (size_t at = 0; at < file_lines.size(); ++at) {
      if (const size_t length = agreement(lines, number - 1, file_lines, at); length > most) {
        best = {file.name, static_cast<int>(at + 1)};
        most = length;
      }
    }
  }
  return best;
}

// A macro or a row of literals may have made one line out of many. This finds the file's line that
// the text around the column comes from.
std::optional<Location> locate_in_joined_lines(const Sources& sources, const std::string& joined,
                                               int column) {
  const std::string text = without_spaces(joined);
  const size_t at = without_spaces(joined.substr(0, std::max(column - 1, 0))).size();
  std::optional<Location> best;
  size_t longest = 5;  // Less may be chance.
  for (const SourceFile& file : sources.all()) {
    int number = 0;
    for (const std::string& line : split(file.is_unnamed() ? "" : file.text, '\n')) {
      ++number;
      const std::string literal = between(line, "\"", "\"");
      const std::string own = without_spaces(
          replace_all(literal.empty() ? line.substr(0, line.find("//")) : literal, "\\", ""));
      const size_t start = text.rfind(own, at);
      if (own.size() > longest && start != std::string::npos && start + own.size() > at) {
        best = {file.name, number};
        longest = own.size();
      }
    }
  }
  return best;
}

// The end of the comment or string literal that starts at `at`; `at` itself if none does.
size_t end_of_non_code(const std::string& source, size_t at) {
  if (source.compare(at, 2, "//") == 0) {
    return source.find('\n', at);
  }
  if (source.compare(at, 2, "/*") == 0) {
    const size_t end = source.find("*/", at + 2);
    return end == std::string::npos ? end : end + 2;
  }
  if (source[at] == '"') {
    size_t end = at + 1;
    while (end < source.size() && source[end] != '"' && source[end] != '\n') {
      end += source[end] == '\\' ? 2 : 1;
    }
    return end + 1;
  }
  return at;
}

}  // namespace

Location locate_kernel_line(const Sources& sources, const std::string& source,
                            const std::string& file, int number, int column) {
  const SourceFile* own = file != simulator::main_source ? sources.find(file) : nullptr;
  if (own != nullptr && !file.empty()) {
    return {own->name, number};
  }
  std::optional<Location> found = locate_whole_line(sources, source, number);
  if (!found && column != 0) {
    found = locate_in_joined_lines(sources, line_text(source, number), column);
  }
  for (const SourceFile& unnamed : sources.headers) {
    if (!found && unnamed.is_unnamed() && unnamed.text == source) {
      found = {unnamed.name, number};
    }
  }
  return found.value_or(Location{sources.kernel.name, 0});
}

std::string code_only(const std::string& source) {
  std::string code = source;
  for (size_t at = 0; at < source.size();) {
    const size_t end = std::min(end_of_non_code(source, at), source.size());
    std::replace_if(
        code.begin() + at, code.begin() + end, [](char letter) { return letter != '\n'; }, ' ');
    at = std::max(end, at + 1);
  }
  return code;
}

int line_at(const std::string& text, size_t at) {
  return at > text.size() ? 0
                          : 1 + static_cast<int>(std::count(text.begin(), text.begin() + at, '\n'));
}

std::string line_text(const std::string& text, int number) {
  const Lines lines = split(text, '\n');
  return number >= 1 && number <= static_cast<int>(lines.size()) ? lines[number - 1] : "";
}

}  // namespace tutor
