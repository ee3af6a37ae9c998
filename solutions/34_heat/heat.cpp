// heat: two buffers change places after each step, and the data never leaves the device.
#include <utility>

#include "common/common.hpp"
#include "common/timing.hpp"

int main(int argc, char** argv) try {
  common::Options options("heat", "Lets heat spread through a plate.");
  options.add_input("IN", "testcard.png");
  options.add("steps", "N", "100", "how many steps to take");
  options.add("rate", "R", "0.2", "how much of each difference evens out in a step");
  common::add_repeat_option(options);
  options.parse(argc, argv);
  const size_t repeats = common::repeat_count(options);
  const cl_int steps = options.integers("steps")[0];
  const auto rate = static_cast<cl_float>(options.number("rate"));
  if (steps < 0) {
    options.reject("steps", "at least 0");
  }
  if (rate <= 0 || rate > 0.25) {  // Beyond that, a step overshoots and the values grow for ever.
    options.reject("rate", "above 0 and at most 0.25");
  }

  const common::Array input = common::read_matrix(options.input());
  const cl_int width = input.columns();
  const cl_int height = input.rows();
  const size_t bytes = input.values.size() * sizeof(cl_float);
  common::Array output(input.shape);

  // TASK(repeats, width, height, bytes): all twelve steps: fill output from input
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
  const size_t rows = 8;  // For each work-item.
  const std::string flags = "-cl-std=CL1.2 -DROWS=" + std::to_string(rows);
  cl_program program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, flags.c_str(), nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);

  // 6. Take the kernel out of the program, by its name.
  cl_kernel kernel = clCreateKernel(program, "heat_step", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. The flags say what a kernel may do with it.
  common::require_buffer_fits(device, bytes);
  cl_mem now_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem next_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  std::vector<cl_event> launches;
  const std::array<size_t, 2> local_size = common::fit_work_group(kernel, device, 128, 1);
  const std::array<size_t, 2> global_size = {common::round_up(width, local_size[0]),
                                             common::divide_up(height, rows)};
  for (size_t repeat = 0; repeat < repeats; ++repeat) {
    // 8. Copy the input to the device, once for all the steps.
    CL_CHECK(clEnqueueWriteBuffer(queue, now_buffer, CL_TRUE, 0, bytes, input.values.data(), 0,
                                  nullptr, nullptr));

    for (cl_int step = 0; step < steps; ++step) {
      // 9. Set the kernel's arguments. A launch keeps those that it was enqueued with.
      CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &now_buffer));
      CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &next_buffer));
      CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_int), &width));
      CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_int), &height));
      CL_CHECK(clSetKernelArg(kernel, 4, sizeof(cl_float), &rate));

      // 10. Launch it. Only the handles change places: no data moves.
      const bool is_timed = step == 0 || step == steps - 1;
      CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global_size.data(),
                                      local_size.data(), 0, nullptr,
                                      is_timed ? &launches.emplace_back() : nullptr));
      std::swap(now_buffer, next_buffer);
      if (step % 1000 == 999) {
        CL_CHECK(clFinish(queue));  // Every launch that waits in the queue takes memory.
      }
    }
  }

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  CL_CHECK(clEnqueueReadBuffer(queue, now_buffer, CL_TRUE, 0, bytes, output.values.data(), 0,
                               nullptr, nullptr));
  common::print_speed(launches, repeats, 2 * bytes * steps);

  // 12. Release everything, newest first.
  for (cl_event launch : launches) {
    CL_CHECK(clReleaseEvent(launch));
  }
  CL_CHECK(clReleaseMemObject(next_buffer));
  CL_CHECK(clReleaseMemObject(now_buffer));
  CL_CHECK(clReleaseKernel(kernel));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));
  // END

  common::write_array(options.output(), output);
  std::printf("wrote: %s\n", options.output().c_str());
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
