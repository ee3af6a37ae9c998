// gpu_primer: five experiments on how a GPU runs a kernel. It already works: profile it.
#include "common/common.hpp"
#include "common/timing.hpp"

int main(int argc, char** argv) try {
  common::Options options("gpu_primer", "Runs one of five experiments on how a GPU works.");
  options.add("experiment", "sectors|divergence|banks|occupancy|roofline", "sectors",
              "the kernel to launch");
  options.add("n", "N", "1", "the number that the experiment varies");
  options.add("items", "COUNT", "262144", "how many work-items to launch");
  common::add_repeat_option(options);
  options.parse(argc, argv);
  const size_t repeats = common::repeat_count(options);
  const std::string experiment = options.choice("experiment");
  const int n = options.integers("n")[0];
  // OpenCL promises 32 KB of local memory.
  const int largest_n = experiment == "occupancy" ? 32 : 1024;
  if (n < 1 || n > largest_n) {
    options.reject("n", "from 1 to " + std::to_string(largest_n));
  }
  const int items = options.integers("items")[0];
  if (items < 256 || items % 256 != 0) {
    options.reject("items", "a multiple of 256");
  }

  common::Array array({static_cast<size_t>(items)});
  const size_t bytes = array.values.size() * sizeof(cl_float);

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
  const std::string flags = "-cl-std=CL1.2 -DN=" + std::to_string(n);
  cl_program program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, flags.c_str(), nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);

  // 6. Take the kernel out of the program, by its name.
  cl_kernel kernel = clCreateKernel(program, experiment.c_str(), &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. The flags say what the kernel may do with it.
  common::require_buffer_fits(device, bytes);
  cl_mem input_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem output_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  // 8. Copy the input to the device.
  CL_CHECK(clEnqueueWriteBuffer(queue, input_buffer, CL_TRUE, 0, bytes, array.values.data(), 0,
                                nullptr, nullptr));

  // 9. Set the kernel's arguments, in the order of its parameters.
  CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &input_buffer));
  CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &output_buffer));

  // 10. Launch one work-item for each value, in groups of eight warps, or four for occupancy.
  std::vector<cl_event> launches(repeats);
  const size_t global_size = items;
  const size_t local_size =
      common::fit_work_group(kernel, device, experiment == "occupancy" ? 128 : 256);
  for (cl_event& launch : launches) {
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, &launch));
  }

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  CL_CHECK(clEnqueueReadBuffer(queue, output_buffer, CL_TRUE, 0, bytes, array.values.data(), 0,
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
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
