// replayed MODE IN OUT: squares an array in ways that a replay could get wrong. It has no --repeat,
// and its queue has no profiling.
#include "common/common.hpp"

int main(int, char** argv) try {
  const std::string mode = argv[1];
  common::Array array = common::read_array(argv[2]);
  const size_t count = array.values.size();
  const size_t bytes = count * sizeof(cl_float);

  cl_device_id device = nullptr;
  CL_CHECK(clGetDeviceIDs(nullptr, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  const char* source =
      "__kernel void square(__global float* v) { v += get_global_id(0); *v *= *v; }";
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  CL_CHECK(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  cl_kernel kernel = clCreateKernel(program, "square", nullptr);
  cl_mem data = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, nullptr);
  cl_mem result = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, nullptr);
  if (mode != "no_argument") {
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &data));
  }

  cl_event gate = mode == "user_event" ? clCreateUserEvent(context, nullptr) : nullptr;
  CL_CHECK(clEnqueueWriteBuffer(queue, data, CL_FALSE, 0, bytes, array.values.data(), gate ? 1 : 0,
                                gate ? &gate : nullptr, nullptr));
  const size_t step = mode == "rows" ? array.columns() : count;
  for (size_t first = 0; first < count; first += step) {
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, &first, &step, nullptr, 0, nullptr, nullptr));
  }
  cl_event copied = nullptr;
  CL_CHECK(clEnqueueCopyBuffer(queue, data, result, 0, 0, bytes, 0, nullptr, &copied));
  if (gate != nullptr) {
    CL_CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
  }
  CL_CHECK(clEnqueueReadBuffer(queue, result, CL_TRUE, 0, bytes, array.values.data(), 1, &copied,
                               nullptr));
  common::write_array(argv[3], array);
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
