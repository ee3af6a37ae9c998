// negaposi with nothing from common/: libpng, stdio, a GPU if there is one, and summed-up statuses.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <png.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(cl_int error, const char* step) {
  if (error != CL_SUCCESS) {
    std::fprintf(stderr, "%s failed: %d\n", step, error);
    std::exit(1);
  }
}

int main(int argc, char** argv) {
  png_image png = {};
  png.version = PNG_IMAGE_VERSION;
  if (argc != 3 || png_image_begin_read_from_file(&png, argv[1]) == 0) {
    return 1;
  }
  png.format = PNG_FORMAT_RGBA;
  std::vector<unsigned char> pixels(PNG_IMAGE_SIZE(png));
  std::vector<char> text(1 << 16);
  std::FILE* file = std::fopen("negaposi.cl", "rb");
  if (file == nullptr || png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr) == 0) {
    return 1;
  }
  const size_t length = std::fread(text.data(), 1, text.size(), file);
  std::fclose(file);

  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  check(clGetPlatformIDs(1, &platform, nullptr), "platform");
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, nullptr) != CL_SUCCESS) {
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr), "device");
  }
  cl_int error = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &error);
  check(error, "context");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &error);
  check(error, "queue");
  const char* source = text.data();
  cl_program program = clCreateProgramWithSource(context, 1, &source, &length, &error);
  check(error, "program");
  check(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr), "build");
  cl_kernel kernel = clCreateKernel(program, "negaposi", &error);
  check(error, "kernel");
  cl_mem buffer =
      clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, pixels.size(), pixels.data(), &error);
  check(error, "buffer");

  const size_t range = pixels.size() / 4;
  const auto count = static_cast<cl_int>(range);
  error = clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
  error |= clSetKernelArg(kernel, 1, sizeof(cl_mem), &buffer);
  error |= clSetKernelArg(kernel, 2, sizeof(count), &count);
  error |= clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &range, nullptr, 0, nullptr, nullptr);
  error |= clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, pixels.size(), pixels.data(), 0, nullptr,
                               nullptr);
  check(error, "run");

  clReleaseMemObject(buffer);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return png_image_write_to_file(&png, argv[2], 0, pixels.data(), 0, nullptr) != 0 ? 0 : 1;
}
