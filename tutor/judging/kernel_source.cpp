#include "tutor/judging/kernel_source.hpp"

#include <algorithm>

#include "tutor/base/text.hpp"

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
                            const std::string& file, int number) {
  for (const SourceFile& own : sources.all()) {
    if (fs::path(file).filename() == own.name) {
      return {own.name, number};
    }
  }
  return locate_kernel_line(sources, source, number);
}

Location locate_kernel(const Sources& sources, const Trace& trace) {
  const Call* launch = trace.last_launch();
  const Call* kernel = launch != nullptr ? trace.maker(*launch) : nullptr;
  if (kernel == nullptr) {
    return {sources.kernel.name, 0};
  }
  const std::string source = trace.source_of(*launch);
  return locate_kernel_line(sources, source,
                            line_of(code_only(source), " " + kernel->text("name") + "("));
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

int line_of(const std::string& text, const std::string& part) {
  const size_t at = text.find(part);
  return at == std::string::npos
             ? 0
             : 1 + static_cast<int>(std::count(text.begin(), text.begin() + at, '\n'));
}

std::string line_text(const std::string& text, int number) {
  const Lines lines = split(text, '\n');
  return number >= 1 && number <= static_cast<int>(lines.size()) ? lines[number - 1] : "";
}

}  // namespace tutor
