// Queues, samplers and user events, and every retain and release but an event's.
#include <atomic>

#include "tutor/probes/recorder/arguments.hpp"
#include "tutor/probes/recorder/in_flight.hpp"
#include "tutor/probes/recorder/timing.hpp"

namespace tutor::recorder {
namespace {

std::atomic<bool> made_user_event = false;

}  // namespace

bool has_user_events() {
  return made_user_event;
}

WRAP(cl_command_queue, clCreateCommandQueue)
(cl_context context, cl_device_id device, cl_command_queue_properties properties, cl_int* status) {
  return Call("clCreateCommandQueue").create(status, [&](cl_int* real_status) {
    return begin_queue(REAL(clCreateCommandQueue)(context, device, properties, real_status));
  });
}

WRAP(cl_command_queue, clCreateCommandQueueWithProperties)
(cl_context context, cl_device_id device, const cl_queue_properties* properties, cl_int* status) {
  return Call("clCreateCommandQueueWithProperties").create(status, [&](cl_int* real_status) {
    return begin_queue(
        REAL(clCreateCommandQueueWithProperties)(context, device, properties, real_status));
  });
}

WRAP(cl_sampler, clCreateSampler)
(cl_context context, cl_bool normalised, cl_addressing_mode addressing, cl_filter_mode filter,
 cl_int* status) {
  return Call("clCreateSampler")
      .note(field::filter, filter)
      .note(field::addressing, addressing)
      .note(field::normalised, normalised)
      .create(status, [&](cl_int* real_status) {
        return REAL(clCreateSampler)(context, normalised, addressing, filter, real_status);
      });
}

WRAP(cl_sampler, clCreateSamplerWithProperties)
(cl_context context, const cl_sampler_properties* properties, cl_int* status) {
  return Call("clCreateSamplerWithProperties").create(status, [&](cl_int* real_status) {
    return REAL(clCreateSamplerWithProperties)(context, properties, real_status);
  });
}

WRAP(cl_event, clCreateUserEvent)(cl_context context, cl_int* status) {
  made_user_event = true;
  give_up_timing();
  stop_watching();
  return Call("clCreateUserEvent").create(status, [&](cl_int* real_status) {
    return REAL(clCreateUserEvent)(context, real_status);
  });
}

WRAP(cl_int, clSetUserEventStatus)(cl_event event, cl_int state) {
  return Call("clSetUserEventStatus").note(field::object, event).make([&] {
    return REAL(clSetUserEventStatus)(event, state);
  });
}

WRAP(cl_int, clReleaseCommandQueue)(cl_command_queue queue) {
  note_flush(queue);
  return Call("clReleaseCommandQueue").note(field::object, queue).make([&] {
    return REAL(clReleaseCommandQueue)(queue);
  });
}

#define WRAP_COUNTING(name, Handle, change)                                                  \
  WRAP(cl_int, name)(Handle object) {                                                        \
    count_reference(object, change);                                                         \
    return Call(#name).note(field::object, object).make([&] { return REAL(name)(object); }); \
  }

WRAP_COUNTING(clRetainContext, cl_context, 1)
WRAP_COUNTING(clReleaseContext, cl_context, -1)
WRAP_COUNTING(clRetainCommandQueue, cl_command_queue, 1)
WRAP_COUNTING(clRetainProgram, cl_program, 1)
WRAP_COUNTING(clReleaseProgram, cl_program, -1)
WRAP_COUNTING(clRetainKernel, cl_kernel, 1)
WRAP_COUNTING(clReleaseKernel, cl_kernel, -1)
WRAP_COUNTING(clRetainMemObject, cl_mem, 1)
WRAP_COUNTING(clReleaseMemObject, cl_mem, -1)
WRAP_COUNTING(clRetainSampler, cl_sampler, 1)
WRAP_COUNTING(clReleaseSampler, cl_sampler, -1)

}  // namespace tutor::recorder
