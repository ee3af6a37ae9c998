#include "tutor/course/skeleton.hpp"

#include <optional>
#include <stdexcept>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

constexpr size_t column_limit = 100;

// The host gets TODO from common/. A kernel includes nothing, and must compile all the same.
constexpr const char* kernel_preamble =
    "// Replace each TODO line with your code. The host program stops while one is left.\n"
    "#define TODO(task)\n\n";

struct Gap {
  std::string indent, task, variables, given;
  size_t code_lines = 0;
};

Gap open_gap(const std::string& line) {
  const size_t colon = line.find(':');
  return {line.substr(0, line.find("//")), trim(line.substr(colon + 1)),
          between(line.substr(0, colon), "(", ")")};
}

std::string placeholder(const Gap& gap) {
  const std::string head = cat(gap.indent, "TODO(\"", gap.task, "\"");
  const std::string tail = gap.variables.empty() ? ");" : cat(", ", gap.variables, ");");
  const bool fits = gap.variables.empty() || head.size() + tail.size() <= column_limit;
  const std::string call =
      fits ? head + tail : cat(head, ",\n", gap.indent, "    ", tail.substr(1));
  const std::string length = "about " + count_of(gap.code_lines, "line");
  if (call.size() + length.size() + 5 <= column_limit) {
    return cat(call, "  // ", length, "\n", gap.given);
  }
  return cat(gap.indent, "// This takes ", length, ".\n", call, "\n", gap.given);
}

}  // namespace

size_t lines_asked_for(const std::string& solution) {
  size_t count = 0;
  bool in_task = false;
  for (const std::string& line : split(solution, '\n')) {
    const std::string code = trim(line);
    in_task = (in_task || starts_with(code, "// TASK")) && code != "// END";
    count += in_task && !code.empty() && !starts_with(code, "//") ? 1 : 0;
  }
  return count;
}

std::string without_markers(const std::string& solution) {
  std::string text;
  for (const std::string& line : split(solution, '\n')) {
    const std::string code = trim(line);
    const bool is_marker =
        starts_with(code, "// TASK") || starts_with(code, "// GIVEN:") || code == "// END";
    text += is_marker ? "" : line + "\n";
  }
  return text;
}

std::string make_skeleton(const std::string& solution, const std::string& file) {
  std::string skeleton;
  std::optional<Gap> gap;
  bool has_gaps = false;
  int number = 0;
  for (const std::string& line : split(solution, '\n')) {
    ++number;
    const std::string code = trim(line);
    const bool is_task =
        starts_with(code, "// TASK") && contains(code, ":") && !contains(code, "\"");
    const bool is_given = starts_with(code, "// GIVEN:");
    if (is_task && !gap) {
      gap = open_gap(line);
      has_gaps = true;
    } else if (is_given && gap) {
      gap->given += replace_all(line, "// GIVEN: ", "") + "\n";
    } else if (code == "// END" && gap) {
      skeleton += placeholder(*gap);
      gap.reset();
    } else if (starts_with(code, "// TASK") || is_given || code == "// END") {
      throw std::runtime_error(
          cat(file, ":", number, ": this marker is malformed or out of place"));
    } else if (gap) {
      gap->code_lines += code.empty() || starts_with(code, "//") ? 0 : 1;
    } else {
      skeleton += line + "\n";
    }
  }
  if (gap) {
    throw std::runtime_error(cat(file, ": the task \"", gap->task, "\" has no // END"));
  }
  return has_gaps && ends_with(file, ".cl") ? kernel_preamble + skeleton : skeleton;
}

}  // namespace tutor
