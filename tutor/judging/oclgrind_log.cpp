#include "tutor/judging/oclgrind_log.hpp"

#include <algorithm>
#include <cstdlib>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

int small_number(const std::string& text) {
  return static_cast<int>(std::clamp(std::strtol(text.c_str(), nullptr, 10), 0L, 1L << 24));
}

void add_line(OclgrindEvent& event, const std::string& line) {
  event.text += line + "\n";
  const bool starts_access = contains(line, "Global(") || starts_with(line, "Previous work-items");
  if (starts_access && event.accesses.back().line != 0) {
    event.accesses.emplace_back();
  }
  Access& access = event.accesses.back();
  if (starts_with(line, "Kernel:")) {
    event.kernel = trim(line.substr(7));
  } else if (starts_access) {
    const std::vector<std::string> parts = split(between(line, "Global(", ")"), ',');
    for (size_t i = 0; i < std::min(parts.size(), access.global_id.size()); ++i) {
      access.global_id[i] = std::strtoull(parts[i].c_str(), nullptr, 10);
    }
  } else if (starts_with(line, "At line ") && access.line == 0) {
    access.line = small_number(line.substr(8));
    access.column = small_number(between(line, "(column ", ")"));
    access.file = between(line + "\n", ") of ", ":\n");
  } else if (contains(line, "!dbg")) {
    access.instruction = line;
  }
}

}  // namespace

std::vector<OclgrindEvent> parse_oclgrind_log(const std::string& log) {
  std::vector<OclgrindEvent> events;
  bool in_event = false;
  for (const std::string& line : split(log, '\n')) {
    if (line.empty()) {
      in_event = false;
    } else if (in_event) {
      add_line(events.back(), trim(line));
    } else if (line[0] != '\t') {
      events.push_back({trim(line), "", "", {Access()}});
      in_event = true;
    }
  }
  return events;
}

}  // namespace tutor
