/* Squares a matrix of ones with the kernel in a file, and appends the first value to log.txt.
   usage: main KERNEL_FILE SIDE [KERNEL...]   The kernels run in turn, each on the last one's result. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  static char text[1 << 16];
  const char* source = text;
  fread(text, 1, sizeof(text) - 1, fopen(argv[1], "r"));
  const cl_int side = atoi(argv[2]);
  const size_t bytes = sizeof(float) * side * side;
  float* values = malloc(bytes);
  for (int i = 0; i < side * side; ++i) values[i] = 1;

  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, NULL);
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) return 1;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  if (clBuildProgram(program, 0, NULL, NULL, NULL, NULL) != CL_SUCCESS) return 1;
  cl_mem buffers[2];
  for (int i = 0; i < 2; ++i) buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, values, NULL);

  for (int i = 3; i < argc; ++i) {
    const size_t global[2] = {(side + 15) / 16 * 16, (side + 15) / 16 * 16}, local[2] = {16, 16};
    cl_kernel kernel = clCreateKernel(program, argv[i], NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffers[(i + 1) % 2]);
    clSetKernelArg(kernel, 1, sizeof(cl_mem), &buffers[i % 2]);
    clSetKernelArg(kernel, 2, sizeof(side), &side);
    clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL);
    clReleaseKernel(kernel);
  }
  clEnqueueReadBuffer(queue, buffers[(argc - 1) % 2], BLOCKING, 0, bytes, values, 0, NULL, NULL);
  printf("first: %g\n", values[0]);
  fprintf(fopen("log.txt", "a"), "%g\n", values[0]);

  for (int i = 0; i < RELEASED; ++i) clReleaseMemObject(buffers[i]);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
