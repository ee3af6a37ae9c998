// What the plugin's checks saw in a simulated run.
#pragma once

#include <set>

#include "tutor/running/record.hpp"

namespace tutor {

// The text of the kernel's program, as the driver got it.
std::string kernel_source(const Record& run, const std::string& kernel);

Location locate(const Record& run, const simulator::Site& site);
Location locate(const Record& run, const std::string& kernel, const Access& access);

// Which of its kernel's launches that one is, from 0.
size_t turn_of(const Record& run, const std::string& kernel, std::uint64_t launch);

// Barriers with the wrong flags, samplers that do not suit their use, and undefined arithmetic.
Findings find_reported_faults(const Record& run);
Finding explain_anomaly(const Record& run, const event::Anomaly& anomaly);

// Those of the lines that are not `usual`, as ranges from first to last with no usual line inside.
std::vector<std::pair<int, int>> ranges_not_in(const std::set<int>& lines,
                                               const std::set<int>& usual);

// Of all accesses to global memory, the share that each launch's busiest work-item made.
double busiest_share(const Record& run);

// The bytes that a read of a slice found its buffer to hold. Null if they are not on record.
const std::string* contents_for(const Record& run, const event::Read& read);

}  // namespace tutor
