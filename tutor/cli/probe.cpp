// The smallest complete OpenCL program, which doctor runs on each device.
#include "common/check.hpp"
#include "tutor/cli/commands.hpp"

namespace tutor {

int run_probe(const std::string& device_name) {
  cl_device_id device = choose_device(device_name).id;
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  CL_CHECK_STATUS(status, "clCreateCommandQueue");

  const char* source = R"(
__kernel void count(volatile __global int* number, int rounds) {
  for (int i = 0; i < rounds; ++i) {
    *number += 1;
  }
})";
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, "", nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);
  cl_kernel kernel = clCreateKernel(program, "count", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  const cl_int rounds = 100000;
  cl_int number = 0;
  const size_t one = 1;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(number), &number, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
  CL_CHECK(clSetKernelArg(kernel, 1, sizeof(rounds), &rounds));
  CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, nullptr, 0, nullptr, nullptr));
  CL_CHECK(
      clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof(number), &number, 0, nullptr, nullptr));

  CL_CHECK(clReleaseMemObject(buffer));
  CL_CHECK(clReleaseKernel(kernel));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));
  if (number != rounds && number != llvmpipes_longest_loop) {
    throw std::runtime_error("The kernel ran, but its result is wrong.");
  }
  return number == rounds ? 0 : probe_cut_short;
}

}  // namespace tutor
