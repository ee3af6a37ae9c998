// rotate: an output of another size, each pixel of which looks up where it came from.
#include <algorithm>
#include <cmath>

#include "common/common.hpp"

// How far a turned picture reaches in the direction of its side `along`.
// The 1e-6 keeps cos(90°), which is not quite 0 in floating point, from adding a pixel.
static int turned_extent(int along, int across, double cosine, double sine) {
  return static_cast<int>(std::ceil(along * std::abs(cosine) + across * std::abs(sine) - 1e-6));
}

int main(int argc, char** argv) try {
  common::Options options("rotate", "Turns a picture, on a canvas that grows to fit it.");
  options.add_input("IN", "chelsea.png");
  options.add("angle", "DEG", "30", "degrees counter-clockwise");
  options.parse(argc, argv);
  const double pi = std::acos(-1.0);
  const double radians = std::fmod(options.number("angle"), 360.0) * pi / 180.0;
  const double cosine = std::cos(radians);
  const double sine = std::sin(radians);

  const common::Picture input = common::read_rgba(options.input());
  common::Picture output(turned_extent(input.width, input.height, cosine, sine),
                         turned_extent(input.height, input.width, cosine, sine), 4);
  const size_t input_bytes = input.bytes.size();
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
  cl_kernel kernel = clCreateKernel(program, "rotate_picture", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. The flags say what the kernel may do with it.
  common::require_buffer_fits(device, std::max(input_bytes, output_bytes));
  cl_mem input_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, input_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem output_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, output_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");

  // 8. Copy the input to the device.
  CL_CHECK(clEnqueueWriteBuffer(queue, input_buffer, CL_TRUE, 0, input_bytes, input.bytes.data(), 0,
                                nullptr, nullptr));

  // 9. Set the kernel's arguments, in the order of its parameters.
  // This takes about 8 lines.
  TODO("set the five arguments; the kernel takes int2 sizes and a float2 turn", cosine, sine);

  // 10. Launch one work-item for each pixel of the output, in whole work-groups.
  cl_event launch = nullptr;
  TODO("launch a 2-D range over the output", output, launch);  // about 5 lines

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  CL_CHECK(clEnqueueReadBuffer(queue, output_buffer, CL_TRUE, 0, output_bytes, output.bytes.data(),
                               0, nullptr, nullptr));
  std::printf("kernel: %.3f ms\n", common::elapsed_ms(launch));

  // 12. Release everything, newest first.
  CL_CHECK(clReleaseEvent(launch));
  CL_CHECK(clReleaseMemObject(output_buffer));
  CL_CHECK(clReleaseMemObject(input_buffer));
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
