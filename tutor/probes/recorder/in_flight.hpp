// The host's memory while OpenCL has the use of it: the source of a write that does not block, and
// the store of a CL_MEM_USE_HOST_PTR buffer. If it is changed or freed, that goes on record with
// the call that handed it over.
#pragma once

#include "tutor/probes/recorder/ordering.hpp"

namespace tutor::recorder {

// Whether the process has all these bytes.
bool is_mapped(HostBytes bytes);

// Not if it is large, or if the program may fill it later in a way that is not on record.
bool can_watch(HostBytes bytes);
void stop_watching();

// `buffer` is null for a write.
void watch_host_bytes(const Call& call, HostBytes bytes, cl_mem buffer = nullptr);

// From now on these bytes may change. Those of a write may also be freed.
void end_watches(HostBytes bytes);

// A command names the buffer. If that is null it is a launch, which may use any.
void note_use(cl_mem buffer);

// Heap memory that is about to be freed.
void note_free(void* block);

}  // namespace tutor::recorder
