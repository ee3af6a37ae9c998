// The ceiling: the fastest of the driver's copy and the copy kernels that `bench` uses.
#include <algorithm>
#include <functional>

#include "common/device.hpp"
#include "common/timing.hpp"
#include "tests/benchmarks/peers/job.hpp"
#include "tutor/probes/recorder/copy_kernels.hpp"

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
  const char* source = tutor::recorder::copy_source;
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &settings.device, nullptr, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateContext");
  cl_command_queue queue =
      clCreateCommandQueue(context, settings.device, CL_QUEUE_PROFILING_ENABLE, &status);
  CL_CHECK_STATUS(status, "clCreateCommandQueue");
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  CL_CHECK(clBuildProgram(program, 1, &settings.device, "", nullptr, nullptr));

  constexpr size_t group_size = 256;
  const size_t size = common::round_up(bytes / 2, group_size * sizeof(cl_uint16));
  Data noise = Job{}.input(4096, static_cast<int>(common::divide_up(size, 4 * 4096)));
  cl_mem from =
      clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, noise.picture.bytes.data(), &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem to = clCreateBuffer(context, CL_MEM_READ_WRITE, size, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  double fastest = median_ms(settings.repeats, [&](cl_event* event) {
    return clEnqueueCopyBuffer(queue, from, to, 0, 0, size, 0, nullptr, event);
  });
  for (const auto& [name, item_bytes] : tutor::recorder::copy_kernels) {
    cl_kernel kernel = clCreateKernel(program, name, &status);
    CL_CHECK_STATUS(status, "clCreateKernel");
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &from));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &to));
    const size_t items = size / item_bytes;
    const size_t local_size = common::fit_work_group(kernel, settings.device, group_size);
    const double by_kernel = median_ms(settings.repeats, [&](cl_event* event) {
      return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, &local_size, 0, nullptr,
                                    event);
    });
    fastest = std::min(fastest, by_kernel);
    CL_CHECK(clReleaseKernel(kernel));
  }

  CL_CHECK(clReleaseMemObject(to));
  CL_CHECK(clReleaseMemObject(from));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));
  return fastest;
}

}  // namespace peers
