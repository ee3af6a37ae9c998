// softmax: three passes over a row in one launch, with the row kept in registers.
#include <algorithm>
#include <cmath>

#include "common/common.hpp"
#include "common/timing.hpp"

int main(int argc, char** argv) try {
  common::Options options("softmax", "Turns each row into shares that add up to 1.");
  options.add_input("IN", "numbers.csv");
  options.set_default_output("softmax.csv");
  common::add_repeat_option(options);
  options.parse(argc, argv);
  const size_t repeats = common::repeat_count(options);

  const common::Array input = common::read_matrix(options.input());
  common::require_all(
      options.input(), input, [](float value) { return std::isfinite(value); },
      "every value must be finite");
  const cl_int width = input.columns();
  const cl_int height = input.rows();
  const size_t bytes = input.values.size() * sizeof(cl_float);
  common::Array output(input.shape);

  // 1. List the platforms: one for each OpenCL driver on this machine.
  cl_uint platform_count = 0;
  CL_CHECK(clGetPlatformIDs(0, nullptr, &platform_count));
  std::vector<cl_platform_id> platforms(platform_count);
  CL_CHECK(clGetPlatformIDs(platform_count, platforms.data(), nullptr));

  // 2. List the devices of every platform, and choose one.
  std::vector<cl_device_id> devices;
  for (cl_platform_id platform : platforms) {
    cl_uint count = 0;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) {
      continue;  // A driver can be installed without its hardware.
    }
    std::vector<cl_device_id> found(count);
    CL_CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, found.data(), nullptr));
    devices.insert(devices.end(), found.begin(), found.end());
  }
  cl_device_id device = common::choose_device(devices, options.text("device"));
  std::printf("device: %s\n", common::device_name(device).c_str());

  // 3. Create a context: everything below belongs to it.
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateContext");

  // 4. Create a queue. Its commands run in order, and profiling lets us time them.
  cl_command_queue queue =
      clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
  CL_CHECK_STATUS(status, "clCreateCommandQueue");

  // 5. Compile the kernel's source for this device.
  const std::string source = common::load_kernel(options.text("kernel"));
  const char* source_text = source.c_str();
  const size_t wanted_size = width > 1024 ? 256 : 32;  // A short row would leave many idle.
  const size_t run = std::min<size_t>(common::divide_up(width, wanted_size), 32);
  const std::string flags = "-cl-std=CL1.2 -DRUN=" + std::to_string(run);
  cl_program program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, flags.c_str(), nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);

  // 6. Take the kernel out of the program, by its name.
  cl_kernel kernel = clCreateKernel(program, "softmax", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. The flags say what a kernel may do with it.
  common::require_buffer_fits(device, bytes);
  cl_mem input_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem output_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  // 8. Copy the input to the device.
  CL_CHECK(clEnqueueWriteBuffer(queue, input_buffer, CL_TRUE, 0, bytes, input.values.data(), 0,
                                nullptr, nullptr));

  // 9. Set the kernel's arguments, in the order of its parameters.
  CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &input_buffer));
  CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &output_buffer));
  CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_int), &width));

  // 10. Launch one work-group for each row.
  std::vector<cl_event> launches(repeats);
  const size_t local_size = common::fit_work_group(kernel, device, wanted_size);
  const size_t global_size = height * local_size;
  for (cl_event& launch : launches) {
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, &launch));
  }

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  CL_CHECK(clEnqueueReadBuffer(queue, output_buffer, CL_TRUE, 0, bytes, output.values.data(), 0,
                               nullptr, nullptr));
  common::print_speed(launches, 2 * bytes);

  // 12. Release everything, newest first.
  for (cl_event launch : launches) {
    CL_CHECK(clReleaseEvent(launch));
  }
  CL_CHECK(clReleaseMemObject(output_buffer));
  CL_CHECK(clReleaseMemObject(input_buffer));
  CL_CHECK(clReleaseKernel(kernel));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));

  common::write_array(options.output(), output);
  std::printf("wrote: %s\n", options.output().c_str());
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
