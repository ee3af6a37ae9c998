// columnsum_fast: a parallel scan, which lets many work-items share one column.
#include <algorithm>

#include "common/common.hpp"
#include "common/timing.hpp"

int main(int argc, char** argv) try {
  common::Options options("columnsum_fast",
                          "Replaces each value by the sum of its column down to it.");
  options.add_input("IN", "coffee.png");
  options.add("roi", "X,Y,W,H", "", "the rectangle to sum; without it, all of the input");
  common::add_repeat_option(options);
  options.parse(argc, argv);
  const size_t repeats = common::repeat_count(options);

  const common::Array input = common::read_matrix(options.input());
  const common::Roi roi = options.roi(input.columns(), input.rows());
  common::Array output({static_cast<size_t>(roi.height), static_cast<size_t>(roi.width)});
  output.shape.resize(input.shape.size());  // A 1-D input gives a 1-D output.
  const size_t input_bytes = input.values.size() * sizeof(cl_float);
  // On the device each row is padded to a multiple of 32 bytes, the unit in which a GPU writes.
  // A narrow array is not, for it would be mostly padding.
  const auto output_step = static_cast<cl_int>(common::round_up(roi.width, roi.width > 64 ? 8 : 1));
  const size_t output_bytes = sizeof(cl_float) * output_step * roi.height;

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
  cl_program program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, "-cl-std=CL1.2", nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);

  // 6. Take the kernel out of the program, by its name.
  cl_kernel kernel = clCreateKernel(program, gpu ? "columnsum_gpu" : "columnsum_cpu", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. The flags say what the kernel may do with it.
  common::require_buffer_fits(device, std::max(input_bytes, output_bytes));
  cl_mem input_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, input_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  // The CPU's kernel reads the row above from its own output.
  cl_mem output_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, output_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  // 8. Copy the input to the device.
  CL_CHECK(clEnqueueWriteBuffer(queue, input_buffer, CL_TRUE, 0, input_bytes, input.values.data(),
                                0, nullptr, nullptr));

  // 9. Set the kernel's arguments, in the order of its parameters.
  const cl_int input_step = input.columns();
  const cl_int input_offset = roi.y * input_step + roi.x;
  CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &input_buffer));
  CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_int), &input_step));
  CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_int), &input_offset));
  CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &output_buffer));
  CL_CHECK(clSetKernelArg(kernel, 4, sizeof(cl_int), &output_step));
  CL_CHECK(clSetKernelArg(kernel, 5, sizeof(cl_int), &roi.width));
  CL_CHECK(clSetKernelArg(kernel, 6, sizeof(cl_int), &roi.height));

  // 10. Launch one work-group for every 32 columns on a GPU, or a work-item for each CPU core.
  std::vector<cl_event> launches(repeats);
  std::array<size_t, 2> local_size = {1, 1};
  std::array<size_t, 2> global_size = {
      common::device_info<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS), 1};
  if (gpu) {
    const size_t columns = std::min(roi.width, 32);  // The fewer, the more work-items for each.
    local_size = common::fit_work_group(kernel, device, columns, 256 / columns);
    global_size = {common::round_up(roi.width, local_size[0]), local_size[1]};
  }
  for (cl_event& launch : launches) {
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global_size.data(),
                                    local_size.data(), 0, nullptr, &launch));
  }

  // 11. Copy the result back without the padding. CL_TRUE waits until it has arrived.
  const size_t corner[3] = {0, 0, 0};
  const size_t region[3] = {roi.width * sizeof(cl_float), static_cast<size_t>(roi.height), 1};
  CL_CHECK(clEnqueueReadBufferRect(queue, output_buffer, CL_TRUE, corner, corner, region,
                                   output_step * sizeof(cl_float), 0, region[0], 0,
                                   output.values.data(), 0, nullptr, nullptr));
  common::print_speed(launches, 2 * output.values.size() * sizeof(cl_float));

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

  common::write_array(options.output(), output);
  std::printf("wrote: %s\n", options.output().c_str());
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
