// merge: three input images, each of its own size, meet in one kernel.
#include "common/common.hpp"
#include "common/image.hpp"

int main(int argc, char** argv) try {
  common::Options options("merge", "Lays A over BASE, and B over both.");
  options.add_input("BASE", "coffee.png");
  options.add_input("A", "rainbow.png");
  options.add_input("B", "bubbles.png");
  options.add("at-a", "X,Y", "0,0", "where A's top-left corner lies on BASE");
  options.add("at-b", "X,Y", "0,0", "where B's top-left corner lies on BASE");
  options.parse(argc, argv);
  const std::vector<int> at_a = options.integers("at-a");
  const std::vector<int> at_b = options.integers("at-b");

  const std::array<common::Picture, 3> inputs = {common::read_rgba(options.input(0)),
                                                 common::read_rgba(options.input(1)),
                                                 common::read_rgba(options.input(2))};
  common::Picture output(inputs[0].width, inputs[0].height, 4);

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
  cl_kernel kernel = clCreateKernel(program, "merge", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate images on the device: one for each input, and the output.
  for (const common::Picture& input : inputs) {
    common::require_image_fits(device, input.width, input.height, sizeof(cl_uchar4));
  }
  const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  cl_image_desc shape = {};
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  std::array<cl_mem, 3> input_images = {};
  // This takes about 6 lines.
  TODO("create an image for each of the three inputs, in that input's size", input_images);
  shape.image_width = output.width;
  shape.image_height = output.height;
  cl_mem output_image =
      clCreateImage(context, CL_MEM_WRITE_ONLY, &format, &shape, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateImage");

  // 8. Copy the inputs to the device.
  const size_t origin[3] = {0, 0, 0};
  TODO("upload each input, with a region of its own size", origin);  // about 6 lines

  // 9. Set the kernel's arguments, in the order of its parameters.
  // This takes about 8 lines.
  TODO("set the six arguments; the kernel takes each corner as an int2", at_a, at_b);

  // 10. Launch one work-item for each pixel of the output, in whole work-groups.
  cl_event launch = nullptr;
  const std::array<size_t, 2> local_size = common::fit_work_group(kernel, device, 16, 16);
  const std::array<size_t, 2> global_size = {common::round_up(output.width, local_size[0]),
                                             common::round_up(output.height, local_size[1])};
  CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global_size.data(), local_size.data(),
                                  0, nullptr, &launch));

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  const size_t output_region[3] = {shape.image_width, shape.image_height, 1};
  CL_CHECK(clEnqueueReadImage(queue, output_image, CL_TRUE, origin, output_region, 0, 0,
                              output.bytes.data(), 0, nullptr, nullptr));
  std::printf("kernel: %.3f ms\n", common::elapsed_ms(launch));

  // 12. Release everything, newest first.
  CL_CHECK(clReleaseEvent(launch));
  CL_CHECK(clReleaseMemObject(output_image));
  for (cl_mem input_image : input_images) {
    CL_CHECK(clReleaseMemObject(input_image));
  }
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
