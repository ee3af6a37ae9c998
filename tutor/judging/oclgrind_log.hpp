// Oclgrind's log as a list of events. It exits with 0 whatever it finds, so only the log tells.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace tutor {

// One work-item's part in an event.
struct Access {
  std::array<std::uint64_t, 3> global_id = {};
  std::string instruction;
  std::string file;
  int line = 0;
  int column = 0;
};

struct OclgrindEvent {
  std::string heading;  // "Invalid read of size 4 at global memory address 0x1000000000214"
  std::string kernel;
  std::string text;              // The lines under the heading.
  std::vector<Access> accesses;  // Two for a race; never none.
};

// Takes any bytes.
std::vector<OclgrindEvent> parse_oclgrind_log(const std::string& log);

}  // namespace tutor
