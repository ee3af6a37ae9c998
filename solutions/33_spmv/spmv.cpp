// spmv: work-groups share out the entries, not the rows, so that all have as much to do.
#include <algorithm>

#include "common/common.hpp"
#include "common/io/sparse.hpp"
#include "common/timing.hpp"

int main(int argc, char** argv) try {
  common::Options options("spmv", "Multiplies a sparse matrix by a vector.");
  options.add_input("MATRIX", "ring.mtx");
  options.add_input("VECTOR", "eight.csv");
  options.set_default_output("spmv.csv");
  common::add_repeat_option(options);
  options.parse(argc, argv);
  const size_t repeats = common::repeat_count(options);

  common::SparseMatrix matrix = common::read_sparse_matrix(options.input(0));
  const common::Array x = common::read_vector_for(matrix, options.input(1));
  common::Array output(std::vector<size_t>{static_cast<size_t>(matrix.row_count)});
  // One spare entry: no buffer is then empty, and a work-item past the end has something to read.
  const auto entry_count = static_cast<cl_int>(matrix.values.size());
  matrix.columns.push_back(0);
  matrix.values.push_back(0);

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
  const size_t run = 8;  // Entries for each work-item.
  const std::string flags = "-cl-std=CL1.2 -DRUN=" + std::to_string(run);
  cl_program program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, flags.c_str(), nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);

  // 6. Take the kernels out of the program, by their names.
  cl_kernel multiply_tiles = clCreateKernel(program, "multiply_tiles", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");
  cl_kernel add_leftovers = clCreateKernel(program, "add_leftovers", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. The flags say what a kernel may do with it.
  const size_t local_size = std::min({common::fit_work_group(multiply_tiles, device, 256),
                                      common::fit_work_group(add_leftovers, device, 256)});
  const auto tile_size = static_cast<cl_int>(run * local_size);
  const cl_int tile_count = entry_count / tile_size + 1;  // Empty last rows start at entry_count.
  const size_t starts_bytes = matrix.row_starts.size() * sizeof(cl_int);
  const size_t entries_bytes = matrix.values.size() * sizeof(cl_float);
  const size_t tiles_bytes = (tile_count + 1) * sizeof(cl_int);
  const size_t x_bytes = x.values.size() * sizeof(cl_float);
  const size_t y_bytes = output.values.size() * sizeof(cl_float);
  common::require_buffer_fits(device, std::max({starts_bytes, entries_bytes, x_bytes}));
  cl_mem starts_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, starts_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem columns_buffer =
      clCreateBuffer(context, CL_MEM_READ_ONLY, entries_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem values_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, entries_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem tiles_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, tiles_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem x_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, x_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem y_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, y_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem leftovers_buffer =
      clCreateBuffer(context, CL_MEM_READ_WRITE, tile_count * sizeof(cl_float), nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  // 8. Copy the inputs to the device, and for each tile the first row that does not start before
  // it.
  std::vector<cl_int> tile_rows(tile_count + 1);
  const auto starts = matrix.row_starts.begin();
  for (cl_int tile = 0; tile <= tile_count; ++tile) {
    tile_rows[tile] = static_cast<cl_int>(
        std::lower_bound(starts, starts + matrix.row_count, tile * tile_size) - starts);
  }
  CL_CHECK(clEnqueueWriteBuffer(queue, starts_buffer, CL_TRUE, 0, starts_bytes,
                                matrix.row_starts.data(), 0, nullptr, nullptr));
  CL_CHECK(clEnqueueWriteBuffer(queue, columns_buffer, CL_TRUE, 0, entries_bytes,
                                matrix.columns.data(), 0, nullptr, nullptr));
  CL_CHECK(clEnqueueWriteBuffer(queue, values_buffer, CL_TRUE, 0, entries_bytes,
                                matrix.values.data(), 0, nullptr, nullptr));
  CL_CHECK(clEnqueueWriteBuffer(queue, tiles_buffer, CL_TRUE, 0, tiles_bytes, tile_rows.data(), 0,
                                nullptr, nullptr));
  CL_CHECK(clEnqueueWriteBuffer(queue, x_buffer, CL_TRUE, 0, x_bytes, x.values.data(), 0, nullptr,
                                nullptr));

  // 9. Set each kernel's arguments, in the order of its parameters.
  CL_CHECK(clSetKernelArg(multiply_tiles, 0, sizeof(cl_mem), &starts_buffer));
  CL_CHECK(clSetKernelArg(multiply_tiles, 1, sizeof(cl_mem), &columns_buffer));
  CL_CHECK(clSetKernelArg(multiply_tiles, 2, sizeof(cl_mem), &values_buffer));
  CL_CHECK(clSetKernelArg(multiply_tiles, 3, sizeof(cl_int), &entry_count));
  CL_CHECK(clSetKernelArg(multiply_tiles, 4, sizeof(cl_mem), &tiles_buffer));
  CL_CHECK(clSetKernelArg(multiply_tiles, 5, sizeof(cl_mem), &x_buffer));
  CL_CHECK(clSetKernelArg(multiply_tiles, 6, sizeof(cl_mem), &y_buffer));
  CL_CHECK(clSetKernelArg(multiply_tiles, 7, sizeof(cl_mem), &leftovers_buffer));

  CL_CHECK(clSetKernelArg(add_leftovers, 0, sizeof(cl_mem), &starts_buffer));
  CL_CHECK(clSetKernelArg(add_leftovers, 1, sizeof(cl_mem), &tiles_buffer));
  CL_CHECK(clSetKernelArg(add_leftovers, 2, sizeof(cl_int), &tile_count));
  CL_CHECK(clSetKernelArg(add_leftovers, 3, sizeof(cl_int), &tile_size));
  CL_CHECK(clSetKernelArg(add_leftovers, 4, sizeof(cl_mem), &leftovers_buffer));
  CL_CHECK(clSetKernelArg(add_leftovers, 5, sizeof(cl_mem), &y_buffer));

  // 10. Launch a work-group for each tile, and then a work-item for each.
  std::vector<cl_event> launches;
  const size_t groups_size = tile_count * local_size;
  const size_t items_size = common::round_up(tile_count, local_size);
  for (size_t repeat = 0; repeat < repeats; ++repeat) {
    CL_CHECK(clEnqueueNDRangeKernel(queue, multiply_tiles, 1, nullptr, &groups_size, &local_size, 0,
                                    nullptr, &launches.emplace_back()));
    CL_CHECK(clEnqueueNDRangeKernel(queue, add_leftovers, 1, nullptr, &items_size, &local_size, 0,
                                    nullptr, &launches.emplace_back()));
  }

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  CL_CHECK(clEnqueueReadBuffer(queue, y_buffer, CL_TRUE, 0, y_bytes, output.values.data(), 0,
                               nullptr, nullptr));
  common::print_speed(launches, repeats, starts_bytes + 2 * entries_bytes + x_bytes + y_bytes);

  // 12. Release everything, newest first.
  for (cl_event launch : launches) {
    CL_CHECK(clReleaseEvent(launch));
  }
  CL_CHECK(clReleaseMemObject(leftovers_buffer));
  CL_CHECK(clReleaseMemObject(y_buffer));
  CL_CHECK(clReleaseMemObject(x_buffer));
  CL_CHECK(clReleaseMemObject(tiles_buffer));
  CL_CHECK(clReleaseMemObject(values_buffer));
  CL_CHECK(clReleaseMemObject(columns_buffer));
  CL_CHECK(clReleaseMemObject(starts_buffer));
  CL_CHECK(clReleaseKernel(add_leftovers));
  CL_CHECK(clReleaseKernel(multiply_tiles));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));

  common::write_array(options.output(), output);
  std::printf("wrote: %s\n", options.output().c_str());
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
