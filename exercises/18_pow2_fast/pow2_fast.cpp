// pow2_fast: timing with events, against the speed of a plain copy.
#include "common/common.hpp"
#include "common/timing.hpp"

int main(int argc, char** argv) try {
  common::Options options("pow2_fast", "Squares every value of an array.");
  options.add_input("IN", "numbers.csv");
  options.set_default_output("");
  common::add_repeat_option(options);
  options.parse(argc, argv);
  const size_t repeats = common::repeat_count(options);

  const common::Array input = common::read_array(options.input());
  common::Array output(input.shape);
  const auto value_count = static_cast<cl_int>(input.values.size());
  const size_t bytes = value_count * sizeof(cl_float);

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
  cl_kernel kernel = clCreateKernel(program, "pow2_fast", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. The flags say what the kernel may do with it.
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
  CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_int), &value_count));

  // 10. Launch one work-item for every four values. Each launch gets an event of its own.
  std::vector<cl_event> launches(repeats);
  // This takes about 6 lines.
  TODO("work out the range, and launch it once for each event in launches", value_count, launches);

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  CL_CHECK(clEnqueueReadBuffer(queue, output_buffer, CL_TRUE, 0, bytes, output.values.data(), 0,
                               nullptr, nullptr));
  // This takes about 1 line.
  TODO("call common::print_speed with the launches, and the bytes that one of them moves", bytes);

  // 12. Release everything, newest first.
  TODO("release every event");  // about 3 lines
  CL_CHECK(clReleaseMemObject(output_buffer));
  CL_CHECK(clReleaseMemObject(input_buffer));
  CL_CHECK(clReleaseKernel(kernel));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));

  if (options.output().empty()) {
    common::print_array(output);
  } else {
    common::write_array(options.output(), output);
    std::printf("wrote: %s\n", options.output().c_str());
  }
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
