// The ceiling: a copy by the driver and a copy by a kernel, whichever is faster.
#include <algorithm>
#include <functional>

#include "common/device.hpp"
#include "common/timing.hpp"
#include "tests/benchmarks/peers/job.hpp"

namespace peers {
namespace {

double median_ms(int repeats, const std::function<cl_int(cl_event*)>& enqueue) {
  std::vector<cl_event> events(repeats);
  for (cl_event& event : events) {
    CL_CHECK(enqueue(&event));
  }
  CL_CHECK(clWaitForEvents(repeats, events.data()));
  std::vector<double> times;
  for (cl_event event : events) {
    times.push_back(common::elapsed_ms(event));
    CL_CHECK(clReleaseEvent(event));
  }
  return common::median(times);
}

}  // namespace

double copy_ms(size_t bytes, const Settings& settings) {
  const char* source =
      "__kernel void copy(__global const uint4* from, __global uint4* to) {"
      "  to[get_global_id(0)] = from[get_global_id(0)];"
      "}";
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &settings.device, nullptr, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateContext");
  cl_command_queue queue =
      clCreateCommandQueue(context, settings.device, CL_QUEUE_PROFILING_ENABLE, &status);
  CL_CHECK_STATUS(status, "clCreateCommandQueue");
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  CL_CHECK(clBuildProgram(program, 1, &settings.device, "", nullptr, nullptr));
  cl_kernel kernel = clCreateKernel(program, "copy", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  const size_t local_size = common::fit_work_group(kernel, settings.device, 256);
  const size_t items = common::round_up(common::divide_up(bytes, 2 * sizeof(cl_uint4)), local_size);
  const size_t size = items * sizeof(cl_uint4);
  Data noise = Job{}.input(4096, static_cast<int>(common::divide_up(size, 4 * 4096)));
  cl_mem from =
      clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, noise.picture.bytes.data(), &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem to = clCreateBuffer(context, CL_MEM_READ_WRITE, size, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &from));
  CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &to));

  const double by_driver = median_ms(settings.repeats, [&](cl_event* event) {
    return clEnqueueCopyBuffer(queue, from, to, 0, 0, size, 0, nullptr, event);
  });
  const double by_kernel = median_ms(settings.repeats, [&](cl_event* event) {
    return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, &local_size, 0, nullptr,
                                  event);
  });

  CL_CHECK(clReleaseMemObject(to));
  CL_CHECK(clReleaseMemObject(from));
  CL_CHECK(clReleaseKernel(kernel));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));
  return std::min(by_driver, by_kernel);
}

}  // namespace peers
