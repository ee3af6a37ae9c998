// matmul_fast: GEMM with register blocking. Each work-item keeps a block of sums in registers.
#include <algorithm>

#include "common/common.hpp"
#include "common/timing.hpp"

// On a GPU, a work-item has a block of sums, and the blocks of a square work-group make its tile.
constexpr size_t block_rows = 8;
constexpr size_t block_columns = 8;
constexpr size_t gpu_group_side = 16;
constexpr size_t gpu_vector_width = 4;  // The kernel loads float4s.
// An iteration goes this far along k. Its tiles then take just over 32 KB, the least local memory
// that OpenCL promises, so a device with little room gets the smaller depth.
constexpr size_t gpu_depth = 16;
constexpr size_t small_depth = 8;
constexpr cl_ulong ample_local_bytes = 40000;

// On a CPU, a work-item has a whole tile, and is its own group.
constexpr size_t cpu_tile_rows = 1032;  // Just over 1024, and whole blocks of 6 or of 12 rows.
constexpr size_t cpu_depth = 128;
constexpr size_t cpu_block_vectors = 2;  // As the kernel's BLOCK_VECTORS.

// The wider a tile, the less often a is packed. But the cores need several tiles each, or some
// stand idle at the end.
static size_t cpu_tile_columns(cl_device_id device, size_t m, size_t n) {
  constexpr size_t widest = 512;  // With cpu_depth, 256 KB of b: that fits most L2 caches.
  constexpr size_t narrowest = 128;
  constexpr size_t tiles_for_each_core = 4;
  const size_t cores = common::device_info<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS);
  const size_t tiles_down = common::divide_up(m, cpu_tile_rows);
  size_t columns = widest;
  while (columns > narrowest &&
         tiles_down * common::divide_up(n, columns) < tiles_for_each_core * cores) {
    columns /= 2;
  }
  return columns;
}

int main(int argc, char** argv) try {
  common::Options options("matmul_fast", "Multiplies two matrices.");
  options.add_input("A", "numbers.csv");
  options.add_input("B", "weights.csv");
  options.set_default_output("matmul_fast.csv");
  common::add_repeat_option(options);
  options.parse(argc, argv);
  const size_t repeats = common::repeat_count(options);

  const common::Array a = common::read_matrix(options.input(0));
  const common::Array b = common::read_matrix(options.input(1));
  common::require_product(a, b);
  const cl_int m = a.rows();
  const cl_int k = a.columns();
  const cl_int n = b.columns();
  common::Array output({static_cast<size_t>(m), static_cast<size_t>(n)});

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
  const std::string source = common::load_kernel(options.text("kernel"), device);
  const char* source_text = source.c_str();
  const auto local_bytes = common::device_info<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE);
  const size_t depth = local_bytes > ample_local_bytes ? gpu_depth : small_depth;
  // A CPU's vectors are float16 if its SIMD registers are that wide, and otherwise float8.
  const size_t lanes =
      common::device_info<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) >= 16 ? 16 : 8;
  size_t group_side = gpu ? gpu_group_side : 1;
  size_t tile_columns = 0;
  size_t tile_rows = 0;
  cl_program program = nullptr;
  cl_kernel kernel = nullptr;
  while (true) {
    tile_columns = gpu ? block_columns * group_side : cpu_tile_columns(device, m, n);
    tile_rows = gpu ? block_rows * group_side : cpu_tile_rows;
    std::string flags = gpu ? "-cl-std=CL1.2 -DGPU" : "-cl-std=CL1.2";
    flags += " -DITEMS_X=" + std::to_string(group_side);
    flags += " -DITEMS_Y=" + std::to_string(group_side);
    flags += " -DTILE_COLUMNS=" + std::to_string(tile_columns);
    flags += " -DTILE_ROWS=" + std::to_string(tile_rows);
    flags += " -DDEPTH=" + std::to_string(gpu ? depth : cpu_depth);
    flags += " -DLANES=" + std::to_string(lanes);
    program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
    CL_CHECK_STATUS(status, "clCreateProgramWithSource");
    status = clBuildProgram(program, 1, &device, flags.c_str(), nullptr, nullptr);
    CL_CHECK_BUILD(status, program, device);

    // 6. Take the kernel out of the program, by its name.
    kernel = clCreateKernel(program, gpu ? "matmul_gpu" : "matmul_cpu", &status);
    CL_CHECK_STATUS(status, "clCreateKernel");

    // A kernel with this many registers may not get the device's largest work-group. As in matmul,
    // compile again for a smaller group if this one does not fit.
    const size_t fitting = common::fit_square_group(kernel, device, group_side);
    if (fitting == group_side) {
      break;
    }
    group_side = fitting;
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
  }

  // 7. Allocate memory on the device. The flags say what a kernel may do with it.
  // There, n and k are padded to what the kernel takes at a time.
  const size_t columns_at_a_time = gpu ? gpu_vector_width : cpu_block_vectors * lanes;
  const auto padded_n = static_cast<cl_int>(common::round_up(n, columns_at_a_time));
  const auto padded_k = static_cast<cl_int>(common::round_up(k, depth));
  const size_t a_pitch = padded_k * sizeof(cl_float);
  const size_t b_pitch = padded_n * sizeof(cl_float);  // And c's.
  const size_t a_bytes = m * a_pitch;
  const size_t b_bytes = padded_k * b_pitch;
  const size_t c_bytes = m * b_pitch;
  common::require_buffer_fits(device, std::max({a_bytes, b_bytes, c_bytes}));
  cl_mem a_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, a_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem b_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, b_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem c_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, c_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  // 8. Clear the padding, and copy the inputs into their rectangles.
  const cl_float zero = 0;
  const std::array<size_t, 3> origin = {0, 0, 0};
  const std::array<size_t, 3> a_region = {k * sizeof(cl_float), static_cast<size_t>(m), 1};
  const std::array<size_t, 3> b_region = {n * sizeof(cl_float), static_cast<size_t>(k), 1};
  CL_CHECK(
      clEnqueueFillBuffer(queue, a_buffer, &zero, sizeof(zero), 0, a_bytes, 0, nullptr, nullptr));
  CL_CHECK(
      clEnqueueFillBuffer(queue, b_buffer, &zero, sizeof(zero), 0, b_bytes, 0, nullptr, nullptr));
  CL_CHECK(clEnqueueWriteBufferRect(queue, a_buffer, CL_TRUE, origin.data(), origin.data(),
                                    a_region.data(), a_pitch, 0, 0, 0, a.values.data(), 0, nullptr,
                                    nullptr));
  CL_CHECK(clEnqueueWriteBufferRect(queue, b_buffer, CL_TRUE, origin.data(), origin.data(),
                                    b_region.data(), b_pitch, 0, 0, 0, b.values.data(), 0, nullptr,
                                    nullptr));

  // 9. Set the kernel's arguments, in the order of its parameters.
  CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &a_buffer));
  CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &b_buffer));
  CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &c_buffer));
  CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_int), &m));
  CL_CHECK(clSetKernelArg(kernel, 4, sizeof(cl_int), &padded_n));
  CL_CHECK(clSetKernelArg(kernel, 5, sizeof(cl_int), &padded_k));

  // 10. Launch one work-group for each tile.
  std::vector<cl_event> launches(repeats);
  const std::array<size_t, 2> local_size = {group_side, group_side};
  const std::array<size_t, 2> global_size = {common::divide_up(n, tile_columns) * group_side,
                                             common::divide_up(m, tile_rows) * group_side};
  for (cl_event& launch : launches) {
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global_size.data(),
                                    local_size.data(), 0, nullptr, &launch));
  }

  // 11. Copy the result back, without its padding. CL_TRUE waits until it has arrived.
  const std::array<size_t, 3> c_region = {n * sizeof(cl_float), static_cast<size_t>(m), 1};
  CL_CHECK(clEnqueueReadBufferRect(queue, c_buffer, CL_TRUE, origin.data(), origin.data(),
                                   c_region.data(), b_pitch, 0, 0, 0, output.values.data(), 0,
                                   nullptr, nullptr));
  common::print_arithmetic_speed(launches, 2.0 * m * n * k);

  // 12. Release everything, newest first.
  for (cl_event launch : launches) {
    CL_CHECK(clReleaseEvent(launch));
  }
  CL_CHECK(clReleaseMemObject(c_buffer));
  CL_CHECK(clReleaseMemObject(b_buffer));
  CL_CHECK(clReleaseMemObject(a_buffer));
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
