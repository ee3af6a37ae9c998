/* What the programs in this folder share. They release what they make. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_kernel kernel;

static void open_device(void) {
  cl_platform_id platform;
  clGetPlatformIDs(1, &platform, NULL);
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) exit(0);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
}

static cl_program from_source(const char* source) {
  return clCreateProgramWithSource(context, 1, &source, NULL, NULL);
}

static void begin(const char* source, const char* options) {
  open_device();
  program = from_source(source);
  if (clBuildProgram(program, 1, &device, options, NULL, NULL) != CL_SUCCESS) exit(1);
  kernel = clCreateKernel(program, "work", NULL);
}

static const char* text_of(const char* path) {
  char* text = calloc(1 << 16, 1);
  fread(text, 1, (1 << 16) - 1, fopen(path, "r"));
  return text;
}

static void launch(cl_mem in, cl_mem out, size_t items, size_t group) {
  clSetKernelArg(kernel, 0, sizeof(in), &in);
  clSetKernelArg(kernel, 1, sizeof(out), &out);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, group ? &group : NULL, 0, NULL, NULL);
}

static void end(void) {
  clFinish(queue);
  clReleaseKernel(kernel);
  if (program != NULL) clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
}
