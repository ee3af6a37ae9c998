// Queues, samplers and user events, and every retain and release.
#include <atomic>

#include "tutor/probes/recorder/loans.hpp"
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
    return begin_queue(__real_clCreateCommandQueue(context, device, properties, real_status));
  });
}

WRAP(cl_command_queue, clCreateCommandQueueWithProperties)
(cl_context context, cl_device_id device, const cl_queue_properties* properties, cl_int* status) {
  return Call("clCreateCommandQueueWithProperties").create(status, [&](cl_int* real_status) {
    return begin_queue(
        __real_clCreateCommandQueueWithProperties(context, device, properties, real_status));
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
        return __real_clCreateSampler(context, normalised, addressing, filter, real_status);
      });
}

WRAP(cl_sampler, clCreateSamplerWithProperties)
(cl_context context, const cl_sampler_properties* properties, cl_int* status) {
  return Call("clCreateSamplerWithProperties").create(status, [&](cl_int* real_status) {
    return __real_clCreateSamplerWithProperties(context, properties, real_status);
  });
}

WRAP(cl_event, clCreateUserEvent)(cl_context context, cl_int* status) {
  made_user_event = true;
  give_up_timing();
  stop_lending();
  return Call("clCreateUserEvent").create(status, [&](cl_int* real_status) {
    return __real_clCreateUserEvent(context, real_status);
  });
}

WRAP(cl_int, clSetUserEventStatus)(cl_event event, cl_int state) {
  return Call("clSetUserEventStatus").note(field::object, event).make([&] {
    return __real_clSetUserEventStatus(event, state);
  });
}

WRAP(cl_int, clReleaseCommandQueue)(cl_command_queue queue) {
  note_flush(queue);
  return Call("clReleaseCommandQueue").note(field::object, queue).make([&] {
    return __real_clReleaseCommandQueue(queue);
  });
}

#define WRAP_COUNTING(name, Handle)                                                             \
  WRAP(cl_int, name)(Handle object) {                                                           \
    return Call(#name).note(field::object, object).make([&] { return __real_##name(object); }); \
  }

WRAP_COUNTING(clRetainContext, cl_context)
WRAP_COUNTING(clReleaseContext, cl_context)
WRAP_COUNTING(clRetainCommandQueue, cl_command_queue)
WRAP_COUNTING(clRetainProgram, cl_program)
WRAP_COUNTING(clReleaseProgram, cl_program)
WRAP_COUNTING(clRetainKernel, cl_kernel)
WRAP_COUNTING(clReleaseKernel, cl_kernel)
WRAP_COUNTING(clRetainMemObject, cl_mem)
WRAP_COUNTING(clReleaseMemObject, cl_mem)
WRAP_COUNTING(clRetainSampler, cl_sampler)
WRAP_COUNTING(clReleaseSampler, cl_sampler)
WRAP_COUNTING(clRetainEvent, cl_event)
WRAP_COUNTING(clReleaseEvent, cl_event)

}  // namespace tutor::recorder
