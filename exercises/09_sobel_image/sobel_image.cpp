// sobel_image: sobel once more, with the pictures in image objects instead of buffers.
#include "common/common.hpp"
#include "common/image.hpp"

int main(int argc, char** argv) try {
  common::Options options("sobel_image", "Finds the edges in a picture, using image objects.");
  options.add_input("IN", "coffee.png");
  options.parse(argc, argv);

  const common::Picture input = common::read_rgba(options.input());
  common::Picture output(input.width, input.height, 4);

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
  common::require_images(device);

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
  cl_program program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, "-cl-std=CL1.2", nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);

  // 6. Take the kernel out of the program, by its name.
  cl_kernel kernel = clCreateKernel(program, "sobel_image", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate images on the device. Unlike a buffer, an image knows its format and its size.
  common::require_image_fits(device, input.width, input.height, sizeof(cl_uchar4));
  // This takes about 10 lines.
  TODO("fill in a cl_image_format and a cl_image_desc, and call clCreateImage for both images");

  // 8. Copy the input to the device. A region counts pixels, and a 2-D image is 1 deep.
  TODO("upload input.bytes with clEnqueueWriteImage");  // about 4 lines

  // 9. Set the kernel's arguments, in the order of its parameters.
  TODO("pass the two images");  // about 2 lines

  // 10. Launch one work-item for each pixel, in whole work-groups.
  cl_event launch = nullptr;
  const std::array<size_t, 2> local_size = common::fit_work_group(kernel, device, 16, 16);
  const std::array<size_t, 2> global_size = {common::round_up(input.width, local_size[0]),
                                             common::round_up(input.height, local_size[1])};
  CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global_size.data(), local_size.data(),
                                  0, nullptr, &launch));

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  TODO("download into output.bytes with clEnqueueReadImage", output);  // about 2 lines
  std::printf("kernel: %.3f ms\n", common::elapsed_ms(launch));

  // 12. Release everything, newest first.
  CL_CHECK(clReleaseEvent(launch));
  TODO("release the two images");  // about 2 lines
  CL_CHECK(clReleaseKernel(kernel));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));

  common::write_png(options.output(), output);
  std::printf("wrote: %s\n", options.output().c_str());
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
