// What a profile's counts say about a program.
#pragma once

#include "tutor/report/profile_report.hpp"
#include "tutor/running/record.hpp"

namespace tutor {

// The cost of each line, the occupancy, and what to change.
Assessment assess(const LaunchProfile& launch);

// Every launch assessed, and what the way the run ended means for the counts.
ProfileReport report_profile(const Record& run, int timeout_seconds);

}  // namespace tutor
