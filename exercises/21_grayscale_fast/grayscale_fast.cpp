// grayscale_fast: 3-byte pixels, loaded in whole words and sorted out in registers.
#include "common/common.hpp"
#include "common/timing.hpp"

int main(int argc, char** argv) try {
  common::Options options("grayscale_fast", "Turns a picture, or a rectangle in it, grey.");
  options.add_input("IN", "coffee.png");
  options.add("roi", "X,Y,W,H", "", "the rectangle to change; without it, all of the input");
  common::add_repeat_option(options);
  options.parse(argc, argv);
  const size_t repeats = common::repeat_count(options);

  common::Picture picture = common::read_rgb(options.input());
  const common::Roi roi = options.roi(picture.width, picture.height);
  const size_t bytes = picture.bytes.size();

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
  cl_kernel kernel = clCreateKernel(program, gpu ? "grayscale_gpu" : "grayscale_cpu", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. The flags say what the kernel may do with it.
  // One buffer, changed in place, so what lies outside the ROI stays as it is.
  common::require_buffer_fits(device, bytes);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  // 8. Copy the input to the device.
  CL_CHECK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes, picture.bytes.data(), 0, nullptr,
                                nullptr));

  // 9. Set the kernel's arguments, in the order of its parameters.
  const cl_int step = picture.width;           // Pixels from one row to the next.
  const cl_int offset = roi.y * step + roi.x;  // Pixels before the ROI's first one.
  CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
  CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_int), &step));
  CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_int), &offset));
  CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_int), &roi.width));

  // 10. Launch one work-item for each block that a row of the ROI can touch. A row that starts
  // inside a block may touch one more. Grey stays grey, so repeating does not change the result.
  std::vector<cl_event> launches(repeats);
  const size_t blocks = common::divide_up(roi.width, gpu ? 4 : 16) + 1;
  const std::array<size_t, 2> local_size =
      common::fit_work_group(kernel, device, gpu ? 128 : 32, 1);
  const std::array<size_t, 2> global_size = {common::round_up(blocks, local_size[0]),
                                             static_cast<size_t>(roi.height)};
  for (cl_event& launch : launches) {
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global_size.data(),
                                    local_size.data(), 0, nullptr, &launch));
  }

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  CL_CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, picture.bytes.data(), 0, nullptr,
                               nullptr));
  common::print_speed(launches, size_t{2} * 3 * roi.width * roi.height);

  // 12. Release everything, newest first.
  for (cl_event launch : launches) {
    CL_CHECK(clReleaseEvent(launch));
  }
  CL_CHECK(clReleaseMemObject(buffer));
  CL_CHECK(clReleaseKernel(kernel));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));

  common::write_png(options.output(), picture);
  std::printf("wrote: %s\n", options.output().c_str());
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
