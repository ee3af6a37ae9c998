// opticalflow: two frames go in as 8-bit images, and their motion comes out as a float image.
#include "common/common.hpp"
#include "common/image.hpp"
#include "common/io/flow.hpp"

int main(int argc, char** argv) try {
  common::Options options("opticalflow", "Shows which way things moved between two frames.");
  options.add_input("PREV", "fish_prev.png");
  options.add_input("CURR", "fish_curr.png");
  common::add_flow_options(options);
  options.parse(argc, argv);
  const common::FlowSettings settings = common::flow_settings(options);

  const common::Picture prev = common::read_rgba(options.input(0));
  const common::Picture curr = common::read_rgba(options.input(1));
  common::Array output = common::empty_flow(prev, curr);  // Height × width × 4.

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
  cl_kernel kernel = clCreateKernel(program, "opticalflow", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate images on the device. Motion does not fit in 0..1, so the output holds floats.
  common::require_image_fits(device, prev.width, prev.height, sizeof(cl_float4));
  const cl_image_format frame_format = {CL_RGBA, CL_UNORM_INT8};
  cl_image_desc shape = {};
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  shape.image_width = prev.width;
  shape.image_height = prev.height;
  cl_mem prev_image =
      clCreateImage(context, CL_MEM_READ_ONLY, &frame_format, &shape, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateImage");
  cl_mem curr_image =
      clCreateImage(context, CL_MEM_READ_ONLY, &frame_format, &shape, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateImage");
  TODO("create the output image, with four floats in each pixel");  // about 4 lines

  // 8. Copy the inputs to the device.
  const size_t origin[3] = {0, 0, 0};
  const size_t region[3] = {shape.image_width, shape.image_height, 1};
  CL_CHECK(clEnqueueWriteImage(queue, prev_image, CL_TRUE, origin, region, 0, 0, prev.bytes.data(),
                               0, nullptr, nullptr));
  CL_CHECK(clEnqueueWriteImage(queue, curr_image, CL_TRUE, origin, region, 0, 0, curr.bytes.data(),
                               0, nullptr, nullptr));

  // 9. Set the kernel's arguments, in the order of its parameters.
  // This takes about 7 lines.
  TODO("pass the three images, then the settings' scale, offset, lambda and threshold", settings);

  // 10. Launch one work-item for each pixel, in whole work-groups.
  cl_event launch = nullptr;
  const std::array<size_t, 2> local_size = common::fit_work_group(kernel, device, 16, 16);
  const std::array<size_t, 2> global_size = {common::round_up(prev.width, local_size[0]),
                                             common::round_up(prev.height, local_size[1])};
  CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global_size.data(), local_size.data(),
                                  0, nullptr, &launch));

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  TODO("download into output.values", output);  // about 2 lines
  std::printf("kernel: %.3f ms\n", common::elapsed_ms(launch));

  // 12. Release everything, newest first.
  CL_CHECK(clReleaseEvent(launch));
  TODO("release the output image");  // about 1 line
  CL_CHECK(clReleaseMemObject(curr_image));
  CL_CHECK(clReleaseMemObject(prev_image));
  CL_CHECK(clReleaseKernel(kernel));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));

  common::write_flow(options.output(), output);
  std::printf("wrote: %s\n", options.output().c_str());
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
