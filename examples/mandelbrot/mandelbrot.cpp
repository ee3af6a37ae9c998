// mandelbrot: a picture made from its options alone, with no input to upload.
#include "common/common.hpp"

int main(int argc, char** argv) try {
  common::Options options("mandelbrot", "Draws the Mandelbrot set.");
  options.add_output("OUT", "mandelbrot.png");
  options.add("size", "WxH", "640x480", "the picture's size");
  options.add("real", "X", "-0.75", "the real part of the middle pixel's point");
  options.add("imaginary", "Y", "0", "its imaginary part");
  options.add("pitch", "P", "0.005", "the distance from one pixel's point to the next");
  options.add("limit", "N", "200", "the most steps for one point");
  options.parse(argc, argv);
  const cl_float2 centre = {{static_cast<cl_float>(options.number("real")),
                             static_cast<cl_float>(options.number("imaginary"))}};
  const auto pitch = static_cast<cl_float>(options.number("pitch"));
  const cl_int limit = options.integers("limit")[0];
  if (limit < 1 || limit > 1000000) {
    options.reject("limit", "from 1 to 1000000");
  }

  const auto [width, height] = options.size(640, 480);
  common::Picture output(width, height, 4);
  const size_t output_bytes = output.bytes.size();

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
  cl_program program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, "-cl-std=CL1.2", nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);

  // 6. Take the kernel out of the program, by its name.
  cl_kernel kernel = clCreateKernel(program, "mandelbrot", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. The flags say what the kernel may do with it.
  common::require_buffer_fits(device, output_bytes);
  cl_mem output_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, output_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  // 8. There is no input to copy to the device.

  // 9. Set the kernel's arguments, in the order of its parameters.
  CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &output_buffer));
  CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_int), &output.width));
  CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_int), &output.height));
  CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_float2), &centre));
  CL_CHECK(clSetKernelArg(kernel, 4, sizeof(cl_float), &pitch));
  CL_CHECK(clSetKernelArg(kernel, 5, sizeof(cl_int), &limit));

  // 10. Launch one work-item for each pixel, in whole work-groups.
  cl_event launch = nullptr;
  const std::array<size_t, 2> local_size = common::fit_work_group(kernel, device, 16, 16);
  const std::array<size_t, 2> global_size = {common::round_up(output.width, local_size[0]),
                                             common::round_up(output.height, local_size[1])};
  CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global_size.data(), local_size.data(),
                                  0, nullptr, &launch));

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  CL_CHECK(clEnqueueReadBuffer(queue, output_buffer, CL_TRUE, 0, output_bytes, output.bytes.data(),
                               0, nullptr, nullptr));
  std::printf("kernel: %.3f ms\n", common::elapsed_ms(launch));

  // 12. Release everything, newest first.
  CL_CHECK(clReleaseEvent(launch));
  CL_CHECK(clReleaseMemObject(output_buffer));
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
