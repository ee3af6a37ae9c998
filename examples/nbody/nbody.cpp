// nbody: every body pulls on every other, so a work-group shares what it loads.
#include "common/common.hpp"

int main(int argc, char** argv) try {
  common::Options options("nbody", "Works out the acceleration of each body.");
  options.add_input("IN", "bodies.csv");
  options.add("softening", "S", "0.1", "the distance below which a pull stops growing");
  options.set_default_output("nbody.csv");
  options.parse(argc, argv);
  const auto softening = static_cast<cl_float>(options.number("softening"));
  if (softening <= 0) {
    options.reject("softening", "above 0");
  }

  const common::Array input = common::read_matrix(options.input());
  if (input.columns() != 4) {
    throw std::runtime_error(options.input() + ": a row must hold x, y, z and a mass");
  }
  const cl_int body_count = input.rows();
  common::Array output({input.shape[0], 3});
  const size_t input_bytes = input.values.size() * sizeof(float);
  const size_t output_bytes = output.values.size() * sizeof(float);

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
  cl_program program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, "-cl-std=CL1.2", nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);

  // 6. Take the kernel out of the program, by its name.
  cl_kernel kernel = clCreateKernel(program, "nbody", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. The flags say what the kernel may do with it.
  common::require_buffer_fits(device, input_bytes);
  cl_mem input_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, input_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem output_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, output_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  // 8. Copy the input to the device.
  CL_CHECK(clEnqueueWriteBuffer(queue, input_buffer, CL_TRUE, 0, input_bytes, input.values.data(),
                                0, nullptr, nullptr));

  // 9. Set the kernel's arguments. Local memory has a size, and no value.
  const size_t local_size = common::fit_work_group(kernel, device, 64);
  CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &input_buffer));
  CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &output_buffer));
  CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_int), &body_count));
  CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_float), &softening));
  CL_CHECK(clSetKernelArg(kernel, 4, local_size * sizeof(cl_float4), nullptr));

  // 10. Launch one work-item for each body, in whole work-groups.
  cl_event launch = nullptr;
  const size_t global_size = common::round_up(body_count, local_size);
  CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0, nullptr,
                                  &launch));

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  CL_CHECK(clEnqueueReadBuffer(queue, output_buffer, CL_TRUE, 0, output_bytes, output.values.data(),
                               0, nullptr, nullptr));
  std::printf("kernel: %.3f ms\n", common::elapsed_ms(launch));

  // 12. Release everything, newest first.
  CL_CHECK(clReleaseEvent(launch));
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
