// resize: the host makes the sampler, so one kernel serves both ways of sampling.
#include <algorithm>

#include "common/common.hpp"
#include "common/image.hpp"

int main(int argc, char** argv) try {
  common::Options options("resize", "Makes a picture larger or smaller.");
  options.add_input("IN", "coffee.png");
  options.add("size", "WxH", "", "the output's size; without it, half the input's");
  options.add("sampling", "linear|nearest", "linear", "blend four pixels, or take the nearest");
  options.add("flip", "", "", "also turn the picture upside down");
  options.parse(argc, argv);
  const bool linear = options.choice("sampling") == "linear";
  const cl_int flip = options.given("flip") ? 1 : 0;  // A kernel cannot take a bool.

  const common::Picture input = common::read_rgba(options.input());
  const auto [width, height] =
      options.size(std::max(input.width / 2, 1), std::max(input.height / 2, 1));
  common::Picture output(width, height, 4);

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
  cl_kernel kernel = clCreateKernel(program, "resize", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate images on the device, and create the sampler that will read the input.
  common::require_image_fits(device, input.width, input.height, sizeof(cl_uchar4));
  common::require_image_fits(device, output.width, output.height, sizeof(cl_uchar4));
  const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  cl_image_desc input_shape = {};
  input_shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  input_shape.image_width = input.width;
  input_shape.image_height = input.height;
  cl_mem input_image =
      clCreateImage(context, CL_MEM_READ_ONLY, &format, &input_shape, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateImage");
  cl_image_desc output_shape = input_shape;
  output_shape.image_width = output.width;
  output_shape.image_height = output.height;
  cl_mem output_image =
      clCreateImage(context, CL_MEM_WRITE_ONLY, &format, &output_shape, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateImage");
  // This takes about 4 lines.
  TODO("call clCreateSampler: coordinates in pixels, edges clamped, linear or nearest", linear);

  // 8. Copy the input to the device.
  const size_t origin[3] = {0, 0, 0};
  const size_t input_region[3] = {input_shape.image_width, input_shape.image_height, 1};
  CL_CHECK(clEnqueueWriteImage(queue, input_image, CL_TRUE, origin, input_region, 0, 0,
                               input.bytes.data(), 0, nullptr, nullptr));

  // 9. Set the kernel's arguments, in the order of its parameters.
  TODO("set the kernel's four arguments", flip);  // about 4 lines

  // 10. Launch one work-item for each pixel of the output, in whole work-groups.
  cl_event launch = nullptr;
  const std::array<size_t, 2> local_size = common::fit_work_group(kernel, device, 16, 16);
  const std::array<size_t, 2> global_size = {common::round_up(output.width, local_size[0]),
                                             common::round_up(output.height, local_size[1])};
  CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global_size.data(), local_size.data(),
                                  0, nullptr, &launch));

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  const size_t output_region[3] = {output_shape.image_width, output_shape.image_height, 1};
  CL_CHECK(clEnqueueReadImage(queue, output_image, CL_TRUE, origin, output_region, 0, 0,
                              output.bytes.data(), 0, nullptr, nullptr));
  std::printf("kernel: %.3f ms\n", common::elapsed_ms(launch));

  // 12. Release everything, newest first.
  CL_CHECK(clReleaseEvent(launch));
  TODO("release the sampler");  // about 1 line
  CL_CHECK(clReleaseMemObject(output_image));
  CL_CHECK(clReleaseMemObject(input_image));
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
