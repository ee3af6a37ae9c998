// raycast: two kernels in a row. What the first writes, the second reads, all on the device.
#include <cmath>

#include "common/common.hpp"
#include "common/image.hpp"
#include "common/io/volume.hpp"

// Three directions of length 1, at right angles: into the picture, along its rows, and down it.
struct Camera {
  cl_float3 forward, right, down;
};

static Camera camera_at(double yaw_degrees, double pitch_degrees) {
  const double radians_per_degree = std::acos(-1.0) / 180.0;
  const double yaw = std::fmod(yaw_degrees, 360.0) * radians_per_degree;
  const double pitch = std::fmod(pitch_degrees, 360.0) * radians_per_degree;
  const auto sin_yaw = static_cast<cl_float>(std::sin(yaw));
  const auto cos_yaw = static_cast<cl_float>(std::cos(yaw));
  const auto sin_pitch = static_cast<cl_float>(std::sin(pitch));
  const auto cos_pitch = static_cast<cl_float>(std::cos(pitch));
  return {{{sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch}},
          {{cos_yaw, 0.0f, -sin_yaw}},
          {{-sin_yaw * sin_pitch, cos_pitch, -cos_yaw * sin_pitch}}};
}

int main(int argc, char** argv) try {
  common::Options options("raycast", "Draws a volume as glowing, translucent matter.");
  options.add_input("VOLUME", "knot.npy");
  options.add("size", "WxH", "", "the picture's size; without it, 512x512");
  options.add("yaw", "DEG", "25", "turns the view to the right");
  options.add("pitch", "DEG", "20", "tilts the view down");
  options.add("transfer", "FILE", CLTUTOR_SAMPLE_DIR "/transfer.csv",
              "rows of R, G, B and t, for the values from 0 to 1");
  options.add("shade", "", "", "light the volume by its gradient");
  options.parse(argc, argv);
  const Camera camera = camera_at(options.number("yaw"), options.number("pitch"));
  const cl_int shade = options.given("shade") ? 1 : 0;
  const auto [width, height] = options.size(512, 512);

  const common::Array volume = common::read_volume(options.input());
  const common::Array transfer = common::read_transfer(options.text("transfer"));
  common::Picture output(width, height, 4);
  const size_t volume_bytes = volume.values.size() * sizeof(cl_float);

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

  // 6. Take the two kernels out of the program, by their names.
  cl_kernel find_ends = clCreateKernel(program, "find_ends", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");
  cl_kernel march = clCreateKernel(program, "march", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. The flags say what the kernels may do with it.
  common::require_buffer_fits(device, volume_bytes);
  common::require_image_fits(device, output.width, output.height, sizeof(cl_float4));
  common::require_image_fits(device, transfer.rows(), 1, sizeof(cl_float4));
  cl_mem volume_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, volume_bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  const cl_image_format bytes = {CL_RGBA, CL_UNORM_INT8};
  cl_image_desc shape = {};
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  shape.image_width = output.width;
  shape.image_height = output.height;
  cl_mem output_image = clCreateImage(context, CL_MEM_WRITE_ONLY, &bytes, &shape, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateImage");
  // This takes about 5 lines.
  TODO("create two float images for the rays' ends, which one kernel writes and one reads");
  // This takes about 6 lines.
  TODO("create a 1-D float image with a pixel for each row of the transfer function", transfer);

  // 8. Copy the inputs to the device.
  CL_CHECK(clEnqueueWriteBuffer(queue, volume_buffer, CL_TRUE, 0, volume_bytes,
                                volume.values.data(), 0, nullptr, nullptr));
  const size_t origin[3] = {0, 0, 0};
  // This takes about 3 lines.
  TODO("upload transfer.values; a 1-D image is 1 high and 1 deep", origin, transfer);

  // 9. Set each kernel's arguments, in the order of its parameters.
  TODO("set the five arguments of find_ends", camera);  // about 5 lines
  const cl_int3 volume_size = {{static_cast<cl_int>(volume.shape[2]),
                                static_cast<cl_int>(volume.shape[1]),
                                static_cast<cl_int>(volume.shape[0])}};
  TODO("set the seven arguments of march", volume_size, shade);  // about 7 lines

  // 10. Launch each kernel with one work-item for each pixel, in whole work-groups.
  //     The queue is in order, so the second starts only when the first has finished.
  const std::array<cl_kernel, 2> passes = {find_ends, march};
  std::array<cl_event, 2> launches = {};
  // This takes about 7 lines.
  TODO("launch both passes over the output, and keep their events", passes, launches);

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  const size_t region[3] = {shape.image_width, shape.image_height, 1};
  CL_CHECK(clEnqueueReadImage(queue, output_image, CL_TRUE, origin, region, 0, 0,
                              output.bytes.data(), 0, nullptr, nullptr));
  std::printf("kernel: %.3f ms\n",
              common::elapsed_ms(launches[0]) + common::elapsed_ms(launches[1]));

  // 12. Release everything, newest first.
  CL_CHECK(clReleaseEvent(launches[1]));
  CL_CHECK(clReleaseEvent(launches[0]));
  TODO("release your three images");  // about 3 lines
  CL_CHECK(clReleaseMemObject(output_image));
  CL_CHECK(clReleaseMemObject(volume_buffer));
  CL_CHECK(clReleaseKernel(march));
  CL_CHECK(clReleaseKernel(find_ends));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));

  common::write_png(options.output(), output);
  std::printf("wrote: %s\n", options.output().c_str());
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
