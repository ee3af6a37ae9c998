// What the plugin's checks saw in a simulated run.
#pragma once

#include "tutor/running/record.hpp"

namespace tutor {

using simulator::Sight;
using simulator::Sighting;

bool saw(const Record& run, Sight what);
// The text of the kernel's program, as the driver got it.
std::string kernel_source(const Record& run, const std::string& kernel);

Location locate(const Record& run, const Sighting& sighting);

// Barriers with the wrong flags, and samplers that do not suit their use.
Findings find_sighted_faults(const Record& run);

// Of all accesses to global memory, the share that each launch's busiest work-item made.
double busiest_share(const Record& run);

// How one element of a buffer got its value.
struct Story {
  std::vector<Sighting> steps;  // The earliest first.
  Sighting write;
};
std::vector<Story> stories_of(const Record& run);
// The bytes that a read of a story found its buffer to hold. Null if they are not on record.
const std::string* contents_for(const Record& run, const Sighting& read);
// The first step that is seldom meant, such as an overflow.
std::optional<Finding> find_mishap(const Record& run, const Story& story);

}  // namespace tutor
