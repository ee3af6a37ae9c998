// Oclgrind's log as a list of events. It exits with 0 whatever it finds, so only the log tells.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "tutor/probes/simulator/sightings.hpp"

namespace tutor {

// One work-item's part in an event.
struct Access {
  std::array<std::uint64_t, 3> global_id = {};
  bool loads_vector = false;
  std::string file;
  int line = 0;
  int column = 0;
};

struct OclgrindEvent {
  enum class Type {
    against_flags,
    still_mapped,
    divergence,
    wrong_image_function,
    gave_up,  // Oclgrind itself cannot go on.
    race,
    bad_address,
    array_index,
    misaligned,
    other,
  };
  enum class Space { global, local, private_memory };

  Type type = Type::other;
  Space space = Space::global;
  bool writes = false;      // In a race: both do.
  std::int64_t offset = 0;  // Of a bad address, in its buffer,
  int bytes = 0;            // and how much is accessed there.
  std::string kernel;
  std::string reached;           // Of a barrier: "3 out of 16 work-items", if that is known.
  std::string heading, text;     // Oclgrind's own words, only ever to be quoted.
  std::vector<Access> accesses;  // Two for a race; never none.
};

// Oclgrind's own messages among the plugin's sightings, as its log would hold them.
std::string messages_of(const std::vector<simulator::Sighting>& sightings);

// Takes any bytes.
std::vector<OclgrindEvent> parse_oclgrind_log(const std::string& log);

}  // namespace tutor
