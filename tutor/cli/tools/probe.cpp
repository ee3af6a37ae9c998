// probe DEVICE SOURCE: the smallest complete OpenCL program, with which the tutor tries its tools.
// One work-item runs the source's kernel `probe` on one int, which starts as 0 and is then printed.
#include <array>
#include <cstdio>

#include "common/device.hpp"

int main(int argc, char** argv) try {
  if (argc != 3) {
    throw common::UsageError("usage: probe DEVICE SOURCE");
  }
  std::array<cl_platform_id, 64> platforms = {};
  cl_uint platform_count = 0;
  CL_CHECK(clGetPlatformIDs(platforms.size(), platforms.data(), &platform_count));
  std::vector<cl_device_id> devices;
  for (cl_uint p = 0; p < platform_count; ++p) {
    std::array<cl_device_id, 64> found = {};
    cl_uint count = 0;
    if (clGetDeviceIDs(platforms.at(p), CL_DEVICE_TYPE_ALL, found.size(), found.data(), &count) ==
        CL_SUCCESS) {
      devices.insert(devices.end(), found.begin(), found.begin() + count);
    }
  }
  cl_device_id device = common::choose_device(devices, argv[1]);

  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  CL_CHECK_STATUS(status, "clCreateCommandQueue");

  const char* source = argv[2];
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, "", nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);
  cl_kernel kernel = clCreateKernel(program, "probe", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  cl_int number = 0;
  const size_t one = 1;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(number), &number, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
  CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, nullptr, 0, nullptr, nullptr));
  CL_CHECK(
      clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof(number), &number, 0, nullptr, nullptr));

  CL_CHECK(clReleaseMemObject(buffer));
  CL_CHECK(clReleaseKernel(kernel));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));
  std::printf("%d\n", number);
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
