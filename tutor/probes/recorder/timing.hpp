// Times a program's commands by replaying them, so that nothing hangs on its own loop or clock.
//
// Each command runs several times on a queue of the recorder's own, always from the same contents
// of its buffers, in turn with plain copies. The last of these runs is the one whose result the
// program reads. Everything here does nothing unless protocol::timed_bytes is set.
#pragma once

#include "tutor/probes/recorder/ordering.hpp"

// The last three arguments of a clEnqueue call, from a Slot.
#define WAITED_AT(slot) (slot).wait_count, (slot).wait_list, (slot).event

namespace tutor::recorder {

// Enqueues one command wherever it is told to.
using Replayable = std::function<cl_int(const Slot& at)>;

// Stands in for command(slot). `kernel` is null for a copy or a fill.
cl_int run_timed(const Slot& slot, cl_kernel kernel, const Replayable& command);

// A replay waits for its command, which would never end if that waits for the program.
void give_up_timing();

}  // namespace tutor::recorder
