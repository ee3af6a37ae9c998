// opencv_interop: a kernel of our own between two of OpenCV's, with no copy through the host.
#include <opencv2/core.hpp>
#include <opencv2/core/ocl.hpp>
#include <opencv2/imgproc.hpp>

#include "common/common.hpp"

int main(int argc, char** argv) try {
  common::Options options("opencv_interop", "Applies an effect to a part of a cv::UMat.");
  options.add_input("IN", "coffee.png");
  options.add("effect", "grayscale|negaposi", "grayscale", "what to do inside the rectangle");
  options.add("roi", "X,Y,W,H", "", "the rectangle to change; without it, all of the picture");
  options.parse(argc, argv);
  const std::string& effect = options.choice("effect");

  common::Picture picture = common::read_rgb(options.input());
  const common::Roi roi = options.roi(picture.width, picture.height);
  cv::Mat on_host(picture.height, picture.width, CV_8UC3, picture.bytes.data());  // Not a copy.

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

  // 3. Create a context, and share it with OpenCV: a buffer is of no use outside its context.
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateContext");
  auto* const platform = common::device_info<cl_platform_id>(device, CL_DEVICE_PLATFORM);
  char platform_name[1024] = {};
  CL_CHECK(
      clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof(platform_name), platform_name, nullptr));
  TODO("hand the context to cv::ocl::attachContext", platform, platform_name);  // about 1 line
  if (!cv::ocl::useOpenCL()) {
    throw std::runtime_error("OpenCV is not using OpenCL. Is OPENCV_OPENCL_RUNTIME set?");
  }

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
  cl_kernel kernel = clCreateKernel(program, effect.c_str(), &status);
  CL_CHECK_STATUS(status, "clCreateKernel");

  // 7. Allocate memory on the device. A cv::UMat is OpenCV's name for a buffer.
  common::require_buffer_fits(device, picture.bytes.size());
  cv::UMat rgb(on_host.size(), CV_8UC3);
  cv::UMat bgr(on_host.size(), CV_8UC3);

  // 8. Copy the input to the device, where a kernel of OpenCV's puts it in OpenCV's usual order.
  on_host.copyTo(rgb);
  cv::cvtColor(rgb, bgr, cv::COLOR_RGB2BGR);

  // 9. Set the kernel's arguments. A view shares its parent's buffer, and so its step.
  cv::UMat view = bgr(cv::Rect(roi.x, roi.y, roi.width, roi.height));
  // This takes about 8 lines.
  TODO("pass the view's cl_mem, then its step, offset, rows and cols as cl_int", view);

  // 10. Launch one work-item for each pixel of the view, in whole work-groups.
  //     OpenCV has a queue of its own, and nothing orders two queues unless we wait.
  cl_event launch = nullptr;
  // This takes about 7 lines.
  TODO("let OpenCV's queue finish, launch a 2-D range, and let ours finish", view, launch);

  // 11. Let OpenCV restore the order, and copy the result back. copyTo waits until it has arrived.
  cv::cvtColor(bgr, rgb, cv::COLOR_BGR2RGB);
  rgb.copyTo(on_host);
  std::printf("kernel: %.3f ms\n", common::elapsed_ms(launch));

  // 12. Release everything that is ours, newest first. A UMat releases its own buffer.
  CL_CHECK(clReleaseEvent(launch));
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
