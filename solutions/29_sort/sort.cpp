// sort: one pass for each digit, from the lowest. A pass keeps the order of equal digits.
#include <algorithm>
#include <cmath>

#include "common/common.hpp"
#include "common/timing.hpp"

int main(int argc, char** argv) try {
  common::Options options("sort", "Sorts an array in ascending order.");
  options.add_input("IN", "eight.csv");
  options.set_default_output("sort.csv");
  common::add_repeat_option(options);
  options.parse(argc, argv);
  const size_t repeats = common::repeat_count(options);

  const common::Array input = common::read_array(options.input());
  const auto value_count = static_cast<cl_int>(input.values.size());
  const size_t bytes = input.values.size() * sizeof(cl_float);
  common::require_all(
      options.input(), input, [](float value) { return !std::isnan(value); },
      "a NaN has no place in a sorted order");
  common::Array output(std::vector<size_t>{input.values.size()});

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
  const int bits = 4;     // In a digit.
  const size_t run = 15;  // Keys for each work-item.
  const std::string flags =
      "-cl-std=CL1.2 -DRUN=" + std::to_string(run) + " -DBITS=" + std::to_string(bits);
  cl_program program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, flags.c_str(), nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);

  // 6. Take the kernels out of the program, by their names.
  cl_kernel count_digits = clCreateKernel(program, "count_digits", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");
  cl_kernel scan_counts = clCreateKernel(program, "scan_counts", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");
  cl_kernel move_keys = clCreateKernel(program, "move_keys", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. The flags say what a kernel may do with it.
  // A pass reads one buffer of keys and writes another.
  const size_t local_size = std::min({common::fit_work_group(count_digits, device, 128),
                                      common::fit_work_group(scan_counts, device, 128),
                                      common::fit_work_group(move_keys, device, 128)});
  const auto tile_count = static_cast<cl_int>(common::divide_up(value_count, run * local_size));
  const size_t digits = size_t{1} << bits;
  common::require_buffer_fits(device, bytes);
  cl_mem input_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem keys_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem other_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem counts_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE,
                                        digits * tile_count * sizeof(cl_int), nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem totals_buffer =
      clCreateBuffer(context, CL_MEM_READ_WRITE, digits * sizeof(cl_int), nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  // 8. Copy the input to the device. A buffer has no type: the kernels read these floats as uint.
  CL_CHECK(clEnqueueWriteBuffer(queue, input_buffer, CL_TRUE, 0, bytes, input.values.data(), 0,
                                nullptr, nullptr));

  // 9. Set the arguments that are the same in every pass.
  CL_CHECK(clSetKernelArg(count_digits, 1, sizeof(cl_int), &value_count));
  CL_CHECK(clSetKernelArg(count_digits, 3, sizeof(cl_mem), &counts_buffer));

  CL_CHECK(clSetKernelArg(scan_counts, 0, sizeof(cl_mem), &counts_buffer));
  CL_CHECK(clSetKernelArg(scan_counts, 1, sizeof(cl_int), &tile_count));
  CL_CHECK(clSetKernelArg(scan_counts, 2, sizeof(cl_mem), &totals_buffer));

  CL_CHECK(clSetKernelArg(move_keys, 1, sizeof(cl_int), &value_count));
  CL_CHECK(clSetKernelArg(move_keys, 3, sizeof(cl_mem), &counts_buffer));
  CL_CHECK(clSetKernelArg(move_keys, 4, sizeof(cl_mem), &totals_buffer));

  // 10. Set the others, and launch the three kernels, for each digit.
  std::vector<cl_event> launches;
  const size_t tiles_size = tile_count * local_size;
  const size_t digits_size = digits * local_size;
  cl_mem source_buffer = nullptr;
  for (size_t repeat = 0; repeat < repeats; ++repeat) {
    source_buffer = input_buffer;
    // TASK(tiles_size, digits_size): sort by each digit, and leave the result in source_buffer
    for (cl_int shift = 0; shift < 32; shift += bits) {
      cl_mem target_buffer = source_buffer == keys_buffer ? other_buffer : keys_buffer;
      CL_CHECK(clSetKernelArg(count_digits, 0, sizeof(cl_mem), &source_buffer));
      CL_CHECK(clSetKernelArg(count_digits, 2, sizeof(cl_int), &shift));
      CL_CHECK(clSetKernelArg(move_keys, 0, sizeof(cl_mem), &source_buffer));
      CL_CHECK(clSetKernelArg(move_keys, 2, sizeof(cl_int), &shift));
      CL_CHECK(clSetKernelArg(move_keys, 5, sizeof(cl_mem), &target_buffer));
      CL_CHECK(clEnqueueNDRangeKernel(queue, count_digits, 1, nullptr, &tiles_size, &local_size, 0,
                                      nullptr, &launches.emplace_back()));
      CL_CHECK(clEnqueueNDRangeKernel(queue, scan_counts, 1, nullptr, &digits_size, &local_size, 0,
                                      nullptr, &launches.emplace_back()));
      CL_CHECK(clEnqueueNDRangeKernel(queue, move_keys, 1, nullptr, &tiles_size, &local_size, 0,
                                      nullptr, &launches.emplace_back()));
      source_buffer = target_buffer;
    }
    // END
  }

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  CL_CHECK(clEnqueueReadBuffer(queue, source_buffer, CL_TRUE, 0, bytes, output.values.data(), 0,
                               nullptr, nullptr));
  common::print_speed(launches, repeats, 2 * bytes);

  // 12. Release everything, newest first.
  for (cl_event launch : launches) {
    CL_CHECK(clReleaseEvent(launch));
  }
  CL_CHECK(clReleaseMemObject(totals_buffer));
  CL_CHECK(clReleaseMemObject(counts_buffer));
  CL_CHECK(clReleaseMemObject(other_buffer));
  CL_CHECK(clReleaseMemObject(keys_buffer));
  CL_CHECK(clReleaseMemObject(input_buffer));
  CL_CHECK(clReleaseKernel(move_keys));
  CL_CHECK(clReleaseKernel(scan_counts));
  CL_CHECK(clReleaseKernel(count_digits));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));

  common::write_array(options.output(), output);
  std::printf("wrote: %s\n", options.output().c_str());
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
