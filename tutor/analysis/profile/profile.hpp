// What a profile's counts say about a program.
#pragma once

#include "tutor/report/profile_report.hpp"
#include "tutor/running/record.hpp"

namespace tutor {

// The cost of each line, the occupancy, and what to change.
Assessment assess(const LaunchProfile& launch);

std::vector<Transfers> transfers_of(const Trace& trace);

// Every launch assessed, and what the way the run ended means for the counts. For an exercise,
// which runs under the model as a whole, and for a user's program, whose launches are replayed.
ProfileReport report_profile(const Record& run, int timeout_seconds);
ProfileReport report_profile(const Inspection& runs, int timeout_seconds);

}  // namespace tutor
