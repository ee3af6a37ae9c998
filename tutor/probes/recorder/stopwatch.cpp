#include "tutor/probes/recorder/stopwatch.hpp"

#include <algorithm>
#include <vector>

#include "tutor/probes/recorder/copy_kernels.hpp"

namespace tutor::recorder {

namespace {

cl_ulong moment(cl_event event, cl_profiling_info which) {
  cl_ulong nanoseconds = 0;
  require_success(
      REAL(clGetEventProfilingInfo)(event, which, sizeof(nanoseconds), &nanoseconds, nullptr));
  return nanoseconds;
}

}  // namespace

void require_success(cl_int status) {
  if (status != CL_SUCCESS) {
    throw CannotTime();
  }
}

Stopwatch::Stopwatch(cl_command_queue model) {
  cl_device_id device = nullptr;
  clGetCommandQueueInfo(model, CL_QUEUE_CONTEXT, sizeof(context_), &context_, nullptr);
  clGetCommandQueueInfo(model, CL_QUEUE_DEVICE, sizeof(device), &device, nullptr);
  cl_int status = CL_SUCCESS;
  queue_ = REAL(clCreateCommandQueue)(context_, device, CL_QUEUE_PROFILING_ENABLE, &status);
  require_success(status);

  const size_t bytes = setting(protocol::timed_bytes) / 2;
  cl_mem from = make_buffer(bytes);
  cl_mem to = make_buffer(bytes);
  // Memory that was never written may all be one page of zeros, which any cache holds.
  time([&](const Slot& at) {
    const cl_uint pattern = 0x12345678;
    return REAL(clEnqueueFillBuffer)(at.queue, from, &pattern, sizeof(pattern), 0, bytes,
                                     WAITED_AT(at));
  });
  driver_copy = buffer_copy(from, to, bytes);
  kernel_copy = fastest_kernel_copy(device, from, to, bytes);
}

size_t Stopwatch::time(const Replayable& command, size_t count) const {
  std::vector<cl_event> events(count);
  for (cl_event& event : events) {
    require_success(command({queue_, 0, nullptr, &event}));
  }
  require_success(REAL(clWaitForEvents)(events.size(), events.data()));
  const cl_ulong start = moment(events.front(), CL_PROFILING_COMMAND_START);
  const cl_ulong end = moment(events.back(), CL_PROFILING_COMMAND_END);
  std::for_each(events.begin(), events.end(), REAL(clReleaseEvent));
  return std::max(start, end) - start;
}

cl_mem Stopwatch::make_buffer(size_t bytes) const {
  cl_int status = CL_SUCCESS;
  cl_mem buffer = REAL(clCreateBuffer)(context_, CL_MEM_READ_WRITE, bytes, nullptr, &status);
  require_success(status);
  return buffer;
}

Replayable Stopwatch::buffer_copy(cl_mem from, cl_mem to, size_t bytes) const {
  return [=](const Slot& at) {
    return REAL(clEnqueueCopyBuffer)(at.queue, from, to, 0, 0, bytes, WAITED_AT(at));
  };
}

Replayable Stopwatch::fastest_kernel_copy(cl_device_id device, cl_mem from, cl_mem to,
                                          size_t bytes) const {
  cl_int status = CL_SUCCESS;
  const char* source = copy_source;
  cl_program program = REAL(clCreateProgramWithSource)(context_, 1, &source, nullptr, &status);
  require_success(status);
  require_success(REAL(clBuildProgram)(program, 1, &device, "", nullptr, nullptr));

  Replayable fastest;
  size_t shortest = SIZE_MAX;
  for (const auto& [name, item_bytes] : copy_kernels) {
    cl_kernel kernel = REAL(clCreateKernel)(program, name, &status);
    require_success(status);
    require_success(REAL(clSetKernelArg)(kernel, 0, sizeof(cl_mem), &from));
    require_success(REAL(clSetKernelArg)(kernel, 1, sizeof(cl_mem), &to));
    const Replayable copy = [kernel, items = bytes / item_bytes](const Slot& at) {
      return REAL(clEnqueueNDRangeKernel)(at.queue, kernel, 1, nullptr, &items, nullptr,
                                          WAITED_AT(at));
    };
    for (int trial = 0; trial < 5; ++trial) {
      if (const size_t nanoseconds = time(copy); nanoseconds < shortest) {
        shortest = nanoseconds;
        fastest = copy;
      }
    }
  }
  return fastest;
}

}  // namespace tutor::recorder
