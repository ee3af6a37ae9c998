// What the program may count on having finished, as opposed to what happens to have finished.
//
// An exercise's non-blocking read lands in memory of the recorder's own, and is delivered only when
// the program has waited for it, or for something that OpenCL orders after it. A program that does
// not wait therefore sees old data every time, not just when the device is slow.
#pragma once

#include <algorithm>

#include "tutor/probes/recorder/call.hpp"

// The last three parameters of a clEnqueue call, as declared and as passed on.
#define WAITS cl_uint wait_count, const cl_event *wait_list, cl_event *event
#define WAITED wait_count, wait_list, event

namespace tutor::recorder {

// The arguments that every clEnqueue call has.
struct Slot {
  cl_command_queue queue;
  cl_uint wait_count;
  const cl_event* wait_list;
  cl_event* event;
  bool blocking = false;
  // With no wait list, a marker or a barrier waits for the whole queue. All waits for a barrier.
  enum class Role { command, marker, barrier } role = Role::command;
};

struct HostBytes {
  const void* start = nullptr;
  size_t size = 0;

  bool overlaps(HostBytes other) const {
    const auto here = reinterpret_cast<std::uintptr_t>(start);
    const auto there = reinterpret_cast<std::uintptr_t>(other.start);
    return here < there ? there < here + size : here < there + std::max<size_t>(other.size, 1);
  }
};

// In this region of an image, or 0 if its rows or slices have gaps in the host's memory.
size_t packed_image_bytes(cl_mem image, const size_t* region, size_t row_pitch, size_t slice_pitch);

// Does nothing if an argument that the driver will refuse is null.
void note_rectangle(Call& call, field::Numbers field, const size_t* origin, const size_t* region,
                    size_t row_pitch, size_t slice_pitch);

// Makes a clEnqueue call. `delivery`, if any, runs once the program knows the command is done.
cl_int enqueue(Call& call, const Slot& slot, const std::function<cl_int()>& real,
               const std::function<void()>& delivery = {}, HostBytes destination = {});

// For a queue that is new: drivers reuse handles. Returns it.
cl_command_queue begin_queue(cl_command_queue queue);

// With one, a command may wait for the program.
bool has_user_events();

void note_flush(cl_command_queue queue);

// A library has waited for all of the queue.
void note_finish(cl_command_queue queue);
// For a write from memory that an earlier read is still to fill: OpenCL allows that chain.
void deliver_reads_into(HostBytes source);
bool awaits_read(HostBytes source);

}  // namespace tutor::recorder
