// scan_fast: one launch. Work-groups tell each other their sums through atomics.
#include <algorithm>

#include "common/common.hpp"
#include "common/timing.hpp"

// On a GPU, a tile is as large as local memory allows: the fewer tiles, the fewer look-backs.
constexpr size_t gpu_items = 256;
constexpr size_t gpu_run = 43;  // Odd, as in lesson 27. An H100 then holds five tiles at once.
constexpr size_t spare_floats = 128;  // Of local memory, for the window and for the driver.

// On a CPU, a tile is read twice, and must stay in the L2 cache in between.
constexpr size_t cpu_tile = 16384;
constexpr size_t cpu_least_tiles = 8;  // A small array gets smaller tiles, so that cores share it.
constexpr size_t cpu_vector_width = 16;

int main(int argc, char** argv) try {
  common::Options options("scan_fast", "Writes the prefix sums of an array.");
  options.add_input("IN", "eight.csv");
  options.add("exclusive", "", "", "leave each value out of its own sum");
  options.set_default_output("scan_fast.csv");
  common::add_repeat_option(options);
  options.parse(argc, argv);
  const size_t repeats = common::repeat_count(options);
  const cl_int exclusive = options.given("exclusive") ? 1 : 0;

  const common::Array input = common::read_array(options.input());
  const size_t value_count = input.values.size();
  const size_t bytes = value_count * sizeof(cl_float);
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
  const bool gpu = common::is_gpu(device);

  // 3. Create a context: everything below belongs to it.
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateContext");

  // 4. Create a queue. Its commands run in order, and profiling lets us time them.
  cl_command_queue queue =
      clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
  CL_CHECK_STATUS(status, "clCreateCommandQueue");

  // 5. Compile the kernel's source for this device.
  // In local memory, each work-item needs a float for each value of its run, and one for its sum.
  const std::string source = common::load_kernel(options.text("kernel"), device);
  const char* source_text = source.c_str();
  const auto local_bytes = common::device_info<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
  const size_t room = local_bytes / sizeof(cl_float) - spare_floats;
  size_t local_size = gpu ? std::min(gpu_items, room / 2) : 1;
  size_t run = 0;
  cl_program program = nullptr;
  cl_kernel kernel = nullptr;
  while (true) {
    run = std::min(gpu_run, room / local_size - 1);
    run -= run % 2 == 0 ? 1 : 0;
    std::string flags = gpu ? "-cl-std=CL1.2 -DGPU" : "-cl-std=CL1.2";
    flags += " -DITEMS=" + std::to_string(local_size) + " -DRUN=" + std::to_string(run);
    program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
    CL_CHECK_STATUS(status, "clCreateProgramWithSource");
    status = clBuildProgram(program, 1, &device, flags.c_str(), nullptr, nullptr);
    CL_CHECK_BUILD(status, program, device);

    // 6. Take the kernel out of the program, by its name.
    kernel = clCreateKernel(program, gpu ? "scan_gpu" : "scan_cpu", &status);
    CL_CHECK_STATUS(status, "clCreateKernel");

    // As in matmul, compile again for a smaller group if this one does not fit.
    const size_t fitting = common::fit_work_group(kernel, device, local_size);
    if (fitting == local_size) {
      break;
    }
    local_size = fitting;
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
  }

  // 7. Allocate memory on the device. The flags say what a kernel may do with it.
  // There, the array is padded to whole tiles.
  const size_t cpu_share = std::min(cpu_tile, common::divide_up(value_count, cpu_least_tiles));
  const size_t tile_size = gpu ? local_size * run : common::round_up(cpu_share, cpu_vector_width);
  const size_t tile_count = common::divide_up(value_count, tile_size);
  const size_t tile_bytes = tile_size * sizeof(cl_float);
  const size_t padded_bytes = tile_count * tile_bytes;
  const size_t status_bytes = tile_count * 2 * sizeof(cl_uint);
  common::require_buffer_fits(device, std::max(padded_bytes, status_bytes));
  cl_mem input_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, padded_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem status_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, status_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem counter_buffer =
      clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(cl_int), nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem output_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, padded_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  // 8. Clear the last tile, and copy the input to the device.
  const cl_uint zero = 0;
  CL_CHECK(clEnqueueFillBuffer(queue, input_buffer, &zero, sizeof(zero), padded_bytes - tile_bytes,
                               tile_bytes, 0, nullptr, nullptr));
  CL_CHECK(clEnqueueWriteBuffer(queue, input_buffer, CL_TRUE, 0, bytes, input.values.data(), 0,
                                nullptr, nullptr));

  // 9. Set the kernel's arguments, in the order of its parameters.
  CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &input_buffer));
  CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_int), &exclusive));
  CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &status_buffer));
  CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &output_buffer));
  if (!gpu) {
    const auto length = static_cast<cl_int>(tile_size / cpu_vector_width);
    CL_CHECK(clSetKernelArg(kernel, 4, sizeof(cl_int), &length));
    CL_CHECK(clSetKernelArg(kernel, 5, sizeof(cl_mem), &counter_buffer));
  }

  // 10. Clear the tiles' statuses, and launch a work-group for each tile. Both are timed.
  std::vector<cl_event> commands;
  const size_t global_size = tile_count * local_size;
  for (size_t repeat = 0; repeat < repeats; ++repeat) {
    if (!gpu) {
      CL_CHECK(clEnqueueFillBuffer(queue, counter_buffer, &zero, sizeof(zero), 0, sizeof(cl_int), 0,
                                   nullptr, &commands.emplace_back()));
    }
    TODO("fill status_buffer with zeros, and launch the kernel", global_size);  // about 4 lines
  }

  // 11. Copy the result back, without its padding. CL_TRUE waits until it has arrived.
  CL_CHECK(clEnqueueReadBuffer(queue, output_buffer, CL_TRUE, 0, bytes, output.values.data(), 0,
                               nullptr, nullptr));
  common::print_speed(commands, repeats, 2 * bytes);

  // 12. Release everything, newest first.
  for (cl_event command : commands) {
    CL_CHECK(clReleaseEvent(command));
  }
  CL_CHECK(clReleaseMemObject(output_buffer));
  CL_CHECK(clReleaseMemObject(counter_buffer));
  CL_CHECK(clReleaseMemObject(status_buffer));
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
