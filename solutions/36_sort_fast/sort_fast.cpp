// sort_fast: one launch counts all digits, and then one launch for each digit moves the keys.
#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "common/common.hpp"
#include "common/timing.hpp"

constexpr cl_int passes = 4;
constexpr size_t digits = 256;
constexpr cl_uint last_key = 0x7fffffff;  // A NaN, which comes after every number.

// On a GPU, a tile is as large as local memory allows, so that it has many keys of each digit.
constexpr size_t gpu_items = 256;
constexpr size_t gpu_run = 37;
constexpr size_t warp_size = 32;
constexpr size_t fixed_words = 2 * digits + 64;  // Of local memory, whatever the tile's size.
constexpr size_t counting_groups_per_unit = 4;

// On a CPU, a tile is read twice, and must stay in the L2 cache in between.
constexpr size_t cpu_tile = 65536;
constexpr size_t cpu_least_tiles = 8;  // A small array gets smaller tiles, so that cores share it.

int main(int argc, char** argv) try {
  common::Options options("sort_fast", "Sorts an array in ascending order.");
  options.add_input("IN", "eight.csv");
  options.add("portable", "", "", "use plain OpenCL C on NVIDIA's GPUs too");
  options.set_default_output("sort_fast.csv");
  common::add_repeat_option(options);
  options.parse(argc, argv);
  const size_t repeats = common::repeat_count(options);

  const common::Array input = common::read_array(options.input());
  const size_t value_count = input.values.size();
  const size_t bytes = value_count * sizeof(cl_float);
  common::require_all(
      options.input(), input, [](float value) { return !std::isnan(value); },
      "a NaN has no place in a sorted order");
  common::Array output(std::vector<size_t>{value_count});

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
  // In local memory, each warp needs a count and a mask for each digit. The tile reuses the masks'.
  const std::string source = common::load_kernel(options.text("kernel"), device);
  const char* source_text = source.c_str();
  const size_t local_words =
      common::device_info<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE) / sizeof(cl_uint);
  if (gpu && local_words < fixed_words + 2 * digits) {
    throw std::runtime_error("this device has too little local memory for 8-bit digits: use sort");
  }
  size_t local_size = gpu ? gpu_items : 1;
  while (local_size > warp_size &&
         local_size / warp_size * 2 * digits + fixed_words > local_words) {
    local_size /= 2;
  }
  size_t run = 0;
  cl_program program = nullptr;
  cl_kernel count_digits = nullptr;
  cl_kernel move_keys = nullptr;
  while (true) {
    const size_t warps = common::divide_up(local_size, warp_size);
    run = std::min(gpu_run, (local_words - fixed_words - warps * digits) / local_size);
    std::string flags = gpu ? "-cl-std=CL1.2 -DGPU" : "-cl-std=CL1.2";
    flags += " -DITEMS=" + std::to_string(local_size) + " -DRUN=" + std::to_string(run);
    flags += options.given("portable") ? " -DPORTABLE" : "";
    program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
    CL_CHECK_STATUS(status, "clCreateProgramWithSource");
    status = clBuildProgram(program, 1, &device, flags.c_str(), nullptr, nullptr);
    CL_CHECK_BUILD(status, program, device);

    // 6. Take the kernels out of the program, by their names.
    count_digits = clCreateKernel(program, gpu ? "count_gpu" : "count_cpu", &status);
    CL_CHECK_STATUS(status, "clCreateKernel");
    move_keys = clCreateKernel(program, gpu ? "move_gpu" : "move_cpu", &status);
    CL_CHECK_STATUS(status, "clCreateKernel");

    // As in matmul, compile again for a smaller group if this one does not fit.
    const size_t fitting = std::min(common::fit_work_group(count_digits, device, local_size),
                                    common::fit_work_group(move_keys, device, local_size));
    if (fitting == local_size) {
      break;
    }
    local_size = fitting;
    CL_CHECK(clReleaseKernel(move_keys));
    CL_CHECK(clReleaseKernel(count_digits));
    CL_CHECK(clReleaseProgram(program));
  }

  // 7. Allocate memory on the device. The flags say what a kernel may do with it.
  // There, the keys are padded to whole tiles. A pass reads one buffer of keys and writes another.
  const size_t tile_size =
      gpu ? local_size * run : std::min(cpu_tile, common::divide_up(value_count, cpu_least_tiles));
  const size_t tile_count = common::divide_up(value_count, tile_size);
  const size_t tile_bytes = tile_size * sizeof(cl_uint);
  const size_t padded_bytes = tile_count * tile_bytes;
  const size_t starts_bytes = passes * digits * sizeof(cl_int);
  const size_t status_bytes = passes * tile_count * digits * sizeof(cl_uint);
  const size_t counter_bytes = passes * sizeof(cl_int);
  common::require_buffer_fits(device, std::max(padded_bytes, status_bytes));
  cl_mem input_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, padded_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem keys_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, padded_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem other_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, padded_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem starts_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, starts_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem status_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, status_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem counter_buffer =
      clCreateBuffer(context, CL_MEM_READ_WRITE, counter_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  // 8. Fill the last tile with padding, and copy the input to the device.
  CL_CHECK(clEnqueueFillBuffer(queue, input_buffer, &last_key, sizeof(last_key),
                               padded_bytes - tile_bytes, tile_bytes, 0, nullptr, nullptr));
  CL_CHECK(clEnqueueWriteBuffer(queue, input_buffer, CL_TRUE, 0, bytes, input.values.data(), 0,
                                nullptr, nullptr));

  // 9. Set the arguments that are the same in every pass.
  const auto tiles = static_cast<cl_int>(tile_count);
  const auto length = static_cast<cl_int>(tile_size);
  CL_CHECK(clSetKernelArg(count_digits, 0, sizeof(cl_mem), &input_buffer));
  CL_CHECK(clSetKernelArg(count_digits, 1, sizeof(cl_mem), &starts_buffer));
  CL_CHECK(clSetKernelArg(count_digits, 2, sizeof(cl_int), gpu ? &tiles : &length));

  CL_CHECK(clSetKernelArg(move_keys, 2, sizeof(cl_mem), &starts_buffer));
  CL_CHECK(clSetKernelArg(move_keys, 3, sizeof(cl_mem), &status_buffer));
  if (!gpu) {
    CL_CHECK(clSetKernelArg(move_keys, 5, sizeof(cl_int), &length));
    CL_CHECK(clSetKernelArg(move_keys, 6, sizeof(cl_mem), &counter_buffer));
  }

  // 10. Count every digit, and then make the passes. The clearing is timed too.
  // On a GPU a counting group takes many tiles, so that few groups add to the global counts.
  const auto units = common::device_info<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS);
  const size_t counting_size =
      gpu ? std::min(tile_count, counting_groups_per_unit * units) * local_size : tile_count;
  const size_t global_size = tile_count * local_size;
  const cl_uint zero = 0;
  std::vector<std::pair<cl_mem, size_t>> sizes_to_clear = {{starts_buffer, starts_bytes},
                                                           {status_buffer, status_bytes}};
  if (!gpu) {
    sizes_to_clear.emplace_back(counter_buffer, counter_bytes);
  }
  std::vector<cl_event> commands;
  cl_mem source_buffer = nullptr;
  for (size_t repeat = 0; repeat < repeats; ++repeat) {
    for (const auto& [buffer, size] : sizes_to_clear) {
      CL_CHECK(clEnqueueFillBuffer(queue, buffer, &zero, sizeof(zero), 0, size, 0, nullptr,
                                   &commands.emplace_back()));
    }
    CL_CHECK(clEnqueueNDRangeKernel(queue, count_digits, 1, nullptr, &counting_size, &local_size, 0,
                                    nullptr, &commands.emplace_back()));
    source_buffer = input_buffer;
    // TASK(global_size): launch move_keys for each pass, and leave the result in source_buffer
    for (cl_int pass = 0; pass < passes; ++pass) {
      cl_mem target_buffer = source_buffer == keys_buffer ? other_buffer : keys_buffer;
      CL_CHECK(clSetKernelArg(move_keys, 0, sizeof(cl_mem), &source_buffer));
      CL_CHECK(clSetKernelArg(move_keys, 1, sizeof(cl_int), &pass));
      CL_CHECK(clSetKernelArg(move_keys, 4, sizeof(cl_mem), &target_buffer));
      CL_CHECK(clEnqueueNDRangeKernel(queue, move_keys, 1, nullptr, &global_size, &local_size, 0,
                                      nullptr, &commands.emplace_back()));
      source_buffer = target_buffer;
    }
    // END
  }

  // 11. Copy the result back, without its padding. CL_TRUE waits until it has arrived.
  CL_CHECK(clEnqueueReadBuffer(queue, source_buffer, CL_TRUE, 0, bytes, output.values.data(), 0,
                               nullptr, nullptr));
  common::print_speed(commands, repeats, 2 * bytes);

  // 12. Release everything, newest first.
  for (cl_event command : commands) {
    CL_CHECK(clReleaseEvent(command));
  }
  CL_CHECK(clReleaseMemObject(counter_buffer));
  CL_CHECK(clReleaseMemObject(status_buffer));
  CL_CHECK(clReleaseMemObject(starts_buffer));
  CL_CHECK(clReleaseMemObject(other_buffer));
  CL_CHECK(clReleaseMemObject(keys_buffer));
  CL_CHECK(clReleaseMemObject(input_buffer));
  CL_CHECK(clReleaseKernel(move_keys));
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
