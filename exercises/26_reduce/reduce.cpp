// reduce: each launch makes one value of every tile, until only one is left.
#include "common/common.hpp"
#include "common/timing.hpp"

int main(int argc, char** argv) try {
  common::Options options("reduce", "Finds the sum, the minimum or the maximum of an array.");
  options.add_input("IN", "eight.csv");
  options.add("op", "sum|min|max", "sum", "how values are combined");
  options.set_default_output("reduce.csv");
  common::add_repeat_option(options);
  options.parse(argc, argv);
  const size_t repeats = common::repeat_count(options);
  const std::string& op = options.choice("op");

  const common::Array input = common::read_array(options.input());
  const size_t bytes = input.values.size() * sizeof(cl_float);
  common::Array output(std::vector<size_t>{1});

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
  const size_t run = 32;  // Values for each work-item.
  const std::string flags = "-cl-std=CL1.2 -DRUN=" + std::to_string(run) + " -DOP_" + op;
  cl_program program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, flags.c_str(), nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);

  // 6. Take the kernel out of the program, by its name.
  cl_kernel kernel = clCreateKernel(program, "reduce", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. The flags say what a kernel may do with it.
  // A launch reads one buffer and writes another, so the partial results need two.
  const size_t local_size = common::fit_work_group(kernel, device, 256);
  const size_t tile = run * local_size;
  const size_t partial_bytes = common::divide_up(input.values.size(), tile) * sizeof(cl_float);
  common::require_buffer_fits(device, bytes);
  cl_mem input_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem partial_buffer =
      clCreateBuffer(context, CL_MEM_READ_WRITE, partial_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem other_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, partial_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  // 8. Copy the input to the device.
  CL_CHECK(clEnqueueWriteBuffer(queue, input_buffer, CL_TRUE, 0, bytes, input.values.data(), 0,
                                nullptr, nullptr));

  // 9 and 10. Set the arguments and launch, again and again. A launch keeps the arguments that it
  // was enqueued with, and sees all that the launches before it wrote.
  std::vector<cl_event> launches;
  cl_mem source_buffer = nullptr;
  for (size_t repeat = 0; repeat < repeats; ++repeat) {
    source_buffer = input_buffer;
    auto count = static_cast<cl_int>(input.values.size());
    // This takes about 12 lines.
    TODO("reduce source_buffer's tiles into a partial buffer, until one value is left", count);
  }

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  CL_CHECK(clEnqueueReadBuffer(queue, source_buffer, CL_TRUE, 0, sizeof(cl_float),
                               output.values.data(), 0, nullptr, nullptr));
  common::print_speed(launches, repeats, bytes);
  std::printf("%s: %.9g\n", op.c_str(), output.values[0]);

  // 12. Release everything, newest first.
  for (cl_event launch : launches) {
    CL_CHECK(clReleaseEvent(launch));
  }
  CL_CHECK(clReleaseMemObject(other_buffer));
  CL_CHECK(clReleaseMemObject(partial_buffer));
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
