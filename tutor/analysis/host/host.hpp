// What a run's OpenCL calls, and the way it ended, say about the host program.
// Of an exercise, only its own calls are on record, not those of a library such as OpenCV.
#pragma once

#include "tutor/running/record.hpp"

namespace tutor {

// The skeleton's TODO, if that is where the run stopped.
std::optional<Finding> find_open_task(const Record& run);
// The first failed call that the program did not make good with a second try. Null if none.
const Call* call_to_blame(const Trace& trace);
// That call explained, with the arguments that it really had, or else what led to it.
Findings find_failed_call(const Record& run);
Finding explain_failed_call(const Trace& trace, const Call& call);
// For a run that crashed, gave up, or was stopped at a limit.
Findings explain_ending(const Record& run, int timeout_seconds);

// Each of the checks that a run which went well gets, on the first run in which it finds anything.
Findings find_host_faults(const std::vector<const Record*>& runs);

// One finding for each line whose objects are never released.
Findings find_leaks(const Trace& trace);
// A whole project may leak at dozens of lines, which would bury what else it gets wrong.
Findings with_leaks_as_one(Findings findings, const Trace& trace);
Findings find_use_after_release(const Trace& trace);

// What the simulator saw launches use, by the positions of their calls.
using Footprints = std::map<std::uint64_t, std::vector<event::Footprint>>;
Footprints footprints_of(const Record& simulated);
// Judges the calls, not the result, which a driver may happen to get right.
Findings find_unordered_commands(const Trace& trace, const Footprints& footprints);
// For a read or a map whose data may not have arrived when the program uses it.
Finding not_waited_for(const Call& download);

// Host memory that is changed or freed while a transfer or a buffer has the use of it.
Findings find_lost_host_memory(const Trace& trace);
// A buffer for an image, or the other way round.
Findings find_unsuited_argument(const Trace& trace);

// For a run that failed: a transfer that was given &vector.
Findings find_vector_for_data(const Trace& trace);

// Whether data for a later launch goes up while an earlier one, or its download, is under way.
bool overlaps_commands(const Trace& trace);

// "7" or "(0.5, 2)". Empty unless the parameter is a number or a vector.
std::string value_text(const Parameter& parameter, std::uint64_t bits);
// A sentence with the launch's range and arguments. Empty if they are not known.
std::string arguments_text(const Trace& trace, const Call& launch);

// What the calls alone show of why an output is wrong. Each is a finding's place, cause and
// message.
struct HostCause {
  Cause cause;
  std::string explanation;
  const Call* call = nullptr;  // Null if the mistake is a call that is missing.
};
std::optional<HostCause> find_missing_step(const Trace& trace);
// For an output that depends on memory which nothing wrote.
std::optional<HostCause> find_missing_upload(const Trace& trace);
std::optional<HostCause> find_missing_dimension(const Trace& trace);
// For an output that is just the input.
std::optional<HostCause> find_result_left_behind(const Trace& trace);
// The only read of a buffer, if it fetches less than all. The output may not need the rest.
std::optional<HostCause> find_partial_read(const Trace& trace);
// For a kernel that reads what it has written.
std::optional<HostCause> find_aliased_arguments(const Trace& trace);
// A structure that a kernel takes, and whose members the host lays out in other places.
std::optional<Finding> find_other_layout(const Sources& sources);

// Where a program's calls first differ from those of a model that launches the same kernels, in a
// way that can explain a finding of this kind.
std::optional<HostCause> find_difference(const Trace& own, const Trace& model, Kind kind);

// Double literals, optional image formats, and results that are never read back.
Findings find_portability_problems(const Record& run);

// Nothing unless every command of the run was timed.
std::optional<Timing> timing_of(const Trace& trace);

}  // namespace tutor
