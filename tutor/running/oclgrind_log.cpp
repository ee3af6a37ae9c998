#include "tutor/running/oclgrind_log.hpp"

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
    access.loads_vector = contains(line, "load <");
  }
}

// The one place that knows Oclgrind's wording.
void classify(OclgrindEvent& event) {
  using Type = OclgrindEvent::Type;
  using Space = OclgrindEvent::Space;
  const auto says = [&](const char* words) { return contains(event.heading, words); };
  const bool is_about_image = contains(event.text, "image channel data type");
  for (const auto& [words, type] :
       {std::pair("to read-only", Type::against_flags),
        {"from write-only", Type::against_flags},
        {"mapped", Type::still_mapped},
        {"divergence", Type::divergence},
        {"FATAL ERROR", is_about_image ? Type::wrong_image_function : Type::gave_up},
        {"data race", Type::race},
        {"Invalid read of", Type::bad_address},
        {"Invalid write of", Type::bad_address},
        {"exceeds static array size", Type::array_index},
        {"not aligned", Type::misaligned},
        {"Unaligned", Type::misaligned}}) {
    event.type = event.type == Type::other && says(words) ? type : event.type;
  }
  event.space = says("local memory")     ? Space::local
                : says("private memory") ? Space::private_memory
                                         : Space::global;
  event.writes = says("Invalid write") || says("Write-write");
  event.bytes = small_number(between(event.heading, "size ", " "));
  event.reached = between(event.text, "Only ", " executed");
  // The top 16 bits of an address number the buffer, so a negative offset shows as a huge one.
  const std::uint64_t address =
      std::strtoull(between(event.heading + "\n", "address ", "\n").c_str(), nullptr, 16);
  event.offset = static_cast<std::int64_t>(address << 16) / (1 << 16);
}

}  // namespace

std::string messages_of(const std::vector<simulator::Sighting>& sightings) {
  std::string log;
  for (const simulator::Sighting& sighting : sightings) {
    log += sighting.what == simulator::Sight::message ? cat("\n", sighting.text, "\n") : "";
  }
  return log;
}

std::vector<OclgrindEvent> parse_oclgrind_log(const std::string& log) {
  std::vector<OclgrindEvent> events;
  bool in_event = false;
  for (const std::string& line : split(log, '\n')) {
    if (line.empty()) {
      in_event = false;
    } else if (in_event) {
      add_line(events.back(), trim(line));
    } else if (line[0] != '\t') {
      events.emplace_back().heading = trim(line);
      events.back().accesses.resize(1);
      in_event = true;
    }
  }
  std::for_each(events.begin(), events.end(), classify);
  return events;
}

}  // namespace tutor
