// video: everything is set up once, and then three frames at a time are on their way through it.
#include "common/common.hpp"
#include "common/io/frame_reader.hpp"
#include "common/io/frame_writer.hpp"

// All that one frame needs on its way. Once it is delivered, a later frame takes its slot.
struct Slot {
  cl_mem device_buffer = nullptr;  // The kernel changes the frame in place, here.
  cl_mem pinned_buffer = nullptr;  // Host memory that a GPU can copy without the host's help,
  void* frame = nullptr;           // and its address.
  cl_event uploaded = nullptr;
  cl_event computed = nullptr;
  cl_event downloaded = nullptr;
};

int main(int argc, char** argv) try {
  common::Options options(
      "video", "Applies an effect to a stream of PPM frames. A path of - is stdin or stdout.");
  options.add_input("IN", "clip.ppm");
  options.add("effect", "grayscale|negaposi", "grayscale", "what to do to each frame");
  options.parse(argc, argv);
  const std::string& effect = options.choice("effect");

  common::FrameReader input(options.input());
  common::FrameWriter output(options.output(), input.width(), input.height());
  const size_t bytes = input.frame_bytes();
  const cl_int pixel_count = input.width() * input.height();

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
  // Messages go to stderr, since stdout may be carrying the frames.
  std::fprintf(stderr, "device: %s\n", common::device_name(device).c_str());

  // 3. Create a context: everything below belongs to it.
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateContext");

  // 4. Create three queues. The commands of one run in order, but the queues run side by side.
  std::array<cl_command_queue, 3> queues = {};
  for (cl_command_queue& queue : queues) {
    queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
    CL_CHECK_STATUS(status, "clCreateCommandQueue");
  }
  const auto [upload_queue, kernel_queue, download_queue] = queues;

  // 5. Compile the kernel's source for this device.
  const std::string source = common::load_kernel(options.text("kernel"));
  const char* source_text = source.c_str();
  cl_program program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, "-cl-std=CL1.2", nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);

  // 6. Take the kernel out of the program, by its name.
  cl_kernel kernel = clCreateKernel(program, effect.c_str(), &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory for three frames: one going up, one being worked on, one coming down.
  common::require_buffer_fits(device, bytes);
  std::array<Slot, 3> slots;
  for (Slot& slot : slots) {
    slot.device_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
    CL_CHECK_STATUS(status, "clCreateBuffer");
    slot.pinned_buffer = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, bytes, nullptr, &status);
    CL_CHECK_STATUS(status, "clCreateBuffer");
    slot.frame =
        clEnqueueMapBuffer(upload_queue, slot.pinned_buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                           bytes, 0, nullptr, nullptr, &status);
    CL_CHECK_STATUS(status, "clEnqueueMapBuffer");
  }

  const size_t local_size = common::fit_work_group(kernel, device, 256);
  const size_t global_size = common::round_up(pixel_count, local_size);
  size_t started = 0;
  size_t delivered = 0;
  double kernel_ms = 0.0;
  while (true) {
    // Start another frame if a slot is free. But never wait for the camera with a frame in hand.
    const size_t under_way = started - delivered;
    const bool start_another = under_way == 0 || (under_way < slots.size() && input.ready());
    Slot& next = slots[started % slots.size()];
    if (start_another && output.good() && input.read(next.frame)) {
      // 8. Start copying the frame to the device. CL_FALSE returns at once.
      // This takes about 2 lines.
      TODO("upload next.frame without blocking, with the event next.uploaded", upload_queue);

      // 9. Set the kernel's arguments. A launch keeps those it was enqueued with.
      // This takes about 2 lines.
      TODO("pass this slot's device buffer, and the number of pixels", pixel_count);

      // 10. Launch one work-item for each pixel, once the upload is done.
      // This takes about 2 lines.
      TODO("launch after next.uploaded, with the event next.computed", kernel_queue, global_size);

      // 11. Copy the result back, once the kernel is done. A driver may hold back unflushed work.
      // This takes about 5 lines.
      TODO("download after next.computed, with next.downloaded; flush the queues", download_queue);
      ++started;
    } else if (under_way > 0) {
      const Slot& oldest = slots[delivered % slots.size()];
      // This takes about 1 line.
      TODO("wait until the oldest frame has been downloaded, and for nothing else", oldest);
      output.write(oldest.frame);
      kernel_ms += common::elapsed_ms(oldest.computed);
      TODO("release that frame's three events", oldest);  // about 3 lines
      ++delivered;
    } else {
      break;
    }
  }

  // 12. Release everything, newest first.
  for (const Slot& slot : slots) {
    CL_CHECK(
        clEnqueueUnmapMemObject(upload_queue, slot.pinned_buffer, slot.frame, 0, nullptr, nullptr));
    CL_CHECK(clFinish(upload_queue));
    CL_CHECK(clReleaseMemObject(slot.pinned_buffer));
    CL_CHECK(clReleaseMemObject(slot.device_buffer));
  }
  CL_CHECK(clReleaseKernel(kernel));
  CL_CHECK(clReleaseProgram(program));
  for (cl_command_queue queue : queues) {
    CL_CHECK(clReleaseCommandQueue(queue));
  }
  CL_CHECK(clReleaseContext(context));

  // A stream that broke is reported only now, with every whole frame before the break delivered.
  input.finish();
  output.finish();
  std::fprintf(stderr, "kernel: %.3f ms a frame\n", kernel_ms / delivered);
  std::fprintf(stderr, "rate: %s\n", output.rate().c_str());
  std::fprintf(stderr, "wrote: %s\n", output.name().c_str());
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
