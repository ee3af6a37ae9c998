// What went wrong in a run under a schedule, and why.
#pragma once

#include "tutor/judging/schedules.hpp"

namespace tutor {

// `when` is its message. Its details name the first wrong value.
Finding wrong_result(const Case& test, const Run& run, const std::string& when);

std::vector<const event::Scheduled*> launches_with_looks(const Run& run);

// Whether its result is wrong, or the simulator saw a fault.
bool goes_wrong(const Case& test, const Run& run);

// Bad accesses, races and endless waits.
Findings faults_in(const Run& run, size_t schedule);

// Says in which run they were seen.
Findings seen_in(Findings findings, const Case& test, size_t schedule);

// The `run` under that schedule has gone wrong. One with the groups in order tells if that is why.
ScheduledRuns explain_schedule(const Program& program, const Case& test, const Run& run,
                               size_t schedule);

}  // namespace tutor
