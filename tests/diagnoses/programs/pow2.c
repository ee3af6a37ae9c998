/* pow2 in C, with nothing from common/. Its output has the input's header. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static cl_int status;
#define CHECK(call) if ((call), status != CL_SUCCESS) return fprintf(stderr, "line %d\n", __LINE__), 1

static unsigned char* read_all(const char* path, size_t* size) {
  FILE* file = fopen(path, "rb");
  fseek(file, 0, SEEK_END);
  *size = ftell(file);
  rewind(file);
  unsigned char* bytes = malloc(*size);
  *size = fread(bytes, 1, *size, file);
  fclose(file);
  return bytes;
}

int main(int argc, char** argv) {
  size_t size, length;
  unsigned char* file = read_all(argv[argc - 2], &size);
  const char* source = (const char*)read_all("pow2.cl", &length);
  const size_t start = 10 + file[8] + 256 * file[9], bytes = size - start, count = bytes / 4;
  cl_platform_id platform;
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  cl_program program;
  cl_kernel kernel;
  cl_mem in, out;
  CHECK(status = clGetPlatformIDs(1, &platform, NULL));
  CHECK(status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  CHECK(context = clCreateContext(NULL, 1, &device, NULL, NULL, &status));
  CHECK(queue = clCreateCommandQueue(context, device, 0, &status));
  CHECK(program = clCreateProgramWithSource(context, 1, &source, &length, &status));
  CHECK(status = clBuildProgram(program, 1, &device, "", NULL, NULL));
  CHECK(kernel = clCreateKernel(program, "pow2", &status));
  CHECK(in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, file + start, &status));
  CHECK(out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &status));
  CHECK(status = clSetKernelArg(kernel, 0, sizeof in, &in));
  CHECK(status = clSetKernelArg(kernel, 1, sizeof out, &out));
  CHECK(status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
  CHECK(status = clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, file + start, 0, NULL, NULL));
  clReleaseMemObject(out);
  clReleaseMemObject(in);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  FILE* result = fopen(argv[argc - 1], "wb");
  fwrite(file, 1, size, result);
  return fclose(result);
}
