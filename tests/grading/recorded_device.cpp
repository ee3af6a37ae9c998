// Stands in front of the OpenCL loader. Kernels still run, but the device's clock gives recorded
// times, and its traits are those of the machine where they were recorded.
#include <map>
#include <string>

#include "common/opencl.hpp"
#include "tests/grading/original.hpp"

namespace {

// From the quiet rows of ../speed/timings.csv for PoCL.
constexpr cl_ulong copy_ns = 5'738'000;
constexpr cl_ulong fast_columnsum_ns = 6'959'000;
constexpr cl_ulong plain_columnsum_ns = 187'000'000;

struct Span {
  cl_ulong start = 0, end = 0;
};
std::map<cl_event, Span> spans;
cl_ulong now = 0;

cl_int took(cl_ulong nanoseconds, cl_int status, const cl_event* event) {
  if (status == CL_SUCCESS && event != nullptr) {
    spans[*event] = {now, now + nanoseconds};
    now += nanoseconds;
  }
  return status;
}

cl_ulong time_of(cl_kernel kernel) {
  char name[64] = "";
  clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof(name), name, nullptr);
  return name == std::string("columnsum")       ? plain_columnsum_ns
         : name == std::string("columnsum_cpu") ? fast_columnsum_ns
                                                : copy_ns;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint waits, const cl_event* wait_list, cl_event* event) {
  const cl_int status = ORIGINAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global,
                                                         local, waits, wait_list, event);
  return took(time_of(kernel), status, event);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                           size_t to_offset, size_t bytes, cl_uint waits, const cl_event* wait_list,
                           cl_event* event) {
  const cl_int status = ORIGINAL(clEnqueueCopyBuffer)(queue, from, to, from_offset, to_offset,
                                                      bytes, waits, wait_list, event);
  return took(copy_ns, status, event);
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info question, size_t size, void* value,
                               size_t* size_needed) {
  const cl_int status =
      ORIGINAL(clGetEventProfilingInfo)(event, question, size, value, size_needed);
  if (status == CL_SUCCESS && value != nullptr) {
    *static_cast<cl_ulong*>(value) =
        question == CL_PROFILING_COMMAND_END ? spans[event].end : spans[event].start;
  }
  return status;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info question, size_t size, void* value,
                       size_t* size_needed) {
  const cl_int status = ORIGINAL(clGetDeviceInfo)(device, question, size, value, size_needed);
  if (status == CL_SUCCESS && value != nullptr) {
    if (question == CL_DEVICE_GLOBAL_MEM_CACHE_SIZE) {
      *static_cast<cl_ulong*>(value) = 32 << 20;
    } else if (question == CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) {
      *static_cast<cl_uint*>(value) = 8;
    } else if (question == CL_DEVICE_MAX_COMPUTE_UNITS) {
      *static_cast<cl_uint*>(value) = 2;
    }
  }
  return status;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
