// Saves a user's launches for the replayer, without making the program wait before its end.
//
// Reads that do not block are enqueued before the launch, straight into a mapped file. So the file
// gets the launch's true inputs whenever the queue comes to it, and keeps them if it then crashes.
#pragma once

#include "tutor/probes/recorder/timing.hpp"
#include "tutor/probes/saved_launch.hpp"

namespace tutor::recorder {

// Stands in for command(slot). Of `launch`, the range is filled in.
cl_int run_saved(Call& call, const Slot& slot, cl_kernel kernel, capture::Launch launch,
                 const Replayable& command);

// Those that the program has not yet unmapped.
std::vector<capture::Mapping> mappings_of(cl_mem buffer);
// For an object that is new: drivers reuse handles.
void forget_mappings(cl_mem memory);

}  // namespace tutor::recorder
