#include "tutor/analysis/kernel/kernel_source.hpp"

#include <algorithm>

namespace tutor {
namespace {

using Lines = std::vector<std::string>;

bool stands_at(const Lines& source, int number, const Lines& file, int file_number) {
  const auto has = [](const Lines& lines, int line) {
    return line >= 1 && line <= static_cast<int>(lines.size());
  };
  return has(source, number) && has(file, file_number) &&
         contains(file[file_number - 1], trim(source[number - 1]));
}

// A macro or a row of literals may have made one line out of many. This finds the file's line that
// the text around the column comes from.
Location locate_in_joined_lines(const Sources& sources, const std::string& joined, int column) {
  const std::string text = without_spaces(joined);
  const size_t at = without_spaces(joined.substr(0, std::max(column - 1, 0))).size();
  Location best = {sources.kernel.name, 0};
  size_t longest = 0;
  for (const SourceFile& file : sources.all()) {
    int number = 0;
    for (const std::string& line : split(file.text, '\n')) {
      ++number;
      const std::string own = without_spaces(
          replace_all(replace_all(line.substr(0, line.find("//")), "\"", ""), "\\", ""));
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

// A line's text may stand in several places. The right one has the same lines around it.
Location locate_kernel_line(const Sources& sources, const std::string& source, int number) {
  constexpr int reach = 30;
  const Lines lines = split(source, '\n');
  Location best = {sources.kernel.name, 0};
  int best_score = 0;
  for (const SourceFile& file : sources.all()) {
    const Lines file_lines = split(file.text, '\n');
    for (int candidate = 1; candidate <= static_cast<int>(file_lines.size()); ++candidate) {
      if (!stands_at(lines, number, file_lines, candidate)) {
        continue;
      }
      int score = 0;
      for (int step = -reach; step <= reach; ++step) {
        score += stands_at(lines, number + step, file_lines, candidate + step) ? 1 : 0;
      }
      if (score > best_score) {
        best = {file.name, candidate};
        best_score = score;
      }
    }
  }
  return best;
}

Location locate_kernel_line(const Sources& sources, const std::string& source,
                            const std::string& file, int number, int column) {
  if (const SourceFile* own = sources.find(file)) {
    return {own->name, number};
  }
  const Location whole_line = locate_kernel_line(sources, source, number);
  return whole_line.line != 0 ? whole_line
                              : locate_in_joined_lines(sources, line_text(source, number), column);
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
