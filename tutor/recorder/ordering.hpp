// What the program may count on having finished, as opposed to what happens to have finished.
//
// A non-blocking read lands in memory of the recorder's own, and is delivered only when the program
// has waited for it, or for something that OpenCL orders after it. A program that does not wait
// therefore sees old data every time, not just when the device is slow.
#pragma once

#include "tutor/recorder/call.hpp"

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
};

struct HostBytes {
  const void* start = nullptr;
  size_t size = 0;
};

// Makes a clEnqueue call. `delivery`, if any, runs once the program knows the command is done.
cl_int enqueue(Call& call, const Slot& slot, const std::function<cl_int()>& real,
               const std::function<void()>& delivery = {}, HostBytes destination = {});

// Whether a non-blocking read on this queue should be held back.
bool holds_back(cl_command_queue queue);
// For a write from memory that an earlier read is still to fill: OpenCL allows that chain.
void deliver_reads_into(HostBytes source);

}  // namespace tutor::recorder
