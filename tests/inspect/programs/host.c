/* host CASE: one right or wrong way to use the API. */
#include "setup.h"

static const char* twice =
    "kernel void work(global int* in, global int* out) {\n"
    "  out[get_global_id(0)] = 2 * in[get_global_id(0)];\n"
    "}\n";
static int values[1024] __attribute__((aligned(4096)));
static const size_t zero[3] = {0, 0, 0}, region[3] = {32, 8, 1};
static cl_command_queue second;
static cl_mem buffer;

static cl_mem part_at(size_t origin, size_t size) {
  const cl_buffer_region part = {origin, size};
  return clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &part, NULL);
}

static void launch_on_parts(size_t in_origin, size_t out_origin, size_t size, size_t items) {
  cl_mem in = part_at(in_origin, size), out = part_at(out_origin, size);
  launch(in, out, items, 0);
  clFinish(queue);
  clReleaseMemObject(in);
  clReleaseMemObject(out);
}

static void after_user_event(int waits_first) {
  cl_event go = clCreateUserEvent(context, NULL);
  clEnqueueMarkerWithWaitList(queue, 1, &go, NULL);
  clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 256, values, 0, NULL, NULL);
  clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 256, values, 0, NULL, NULL);
  launch(buffer, buffer, 64, 0);
  if (waits_first) clFinish(queue);
  clSetUserEventStatus(go, CL_COMPLETE);
  clReleaseEvent(go);
}

static void from_binary(void) {
  size_t size = 0;
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof(size), &size, NULL);
  const unsigned char* binary = malloc(size);
  clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(binary), &binary, NULL);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
  clBuildProgram(program, 1, &device, "", NULL, NULL);
  kernel = clCreateKernel(program, "work", NULL);
}

static void linked(void) {
  cl_program parts[] = {from_source("int far(global int* in);\n"
                                    "kernel void work(global int* in, global int* out) {\n"
                                    "  out[0] = far(in);\n"
                                    "}\n"),
                        from_source("#include \"end.h\"\n"
                                    "int far(global int* in) {\n"
                                    "  return in[END];\n"
                                    "}\n")};
  cl_program header = from_source("#define END 1024\n");
  const char* name = "end.h";
  for (int i = 0; i < 2; ++i) clCompileProgram(parts[i], 1, &device, "", 1, &header, &name, NULL, NULL);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  program = clLinkProgram(context, 1, &device, "", 2, parts, NULL, NULL, NULL);
  kernel = clCreateKernel(program, "work", NULL);
  clReleaseProgram(parts[0]);
  clReleaseProgram(parts[1]);
  clReleaseProgram(header);
}

/* It reads past the end only if it is given the image's contents and this sampler. */
static void with_image(void) {
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  program = from_source("kernel void work(read_only image2d_t in, global int* out, sampler_t how) {\n"
                        "  out[0] = out[read_imagei(in, how, (int2)(99, 99)).w];\n"
                        "}\n");
  clBuildProgram(program, 1, &device, "", NULL, NULL);
  kernel = clCreateKernel(program, "work", NULL);
  int pixels[3 * 2 * 4] = {[23] = 1024};
  const cl_image_format format = {CL_RGBA, CL_SIGNED_INT32};
  const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 3, 2};
  cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS, &format, &shape, pixels, NULL);
  cl_sampler how = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
  clSetKernelArg(kernel, 2, sizeof(how), &how);
  launch(image, buffer, 1, 0);
  clFinish(queue);
  clReleaseSampler(how);
  clReleaseMemObject(image);
}

int main(int argc, char** argv) {
#define CASE(name) if (strcmp(argv[1], name) == 0)
  begin(twice, "");
  second = clCreateCommandQueue(context, device, 0, NULL);
  for (int i = 0; i < 1024; ++i) values[i] = i;
  const int lends = strcmp(argv[1], "map_part") == 0;
  buffer = clCreateBuffer(context, lends ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR, sizeof(values), values, NULL);

  CASE("map_part") {
    cl_mem part = part_at(0, 256);
    int* mapped = clEnqueueMapBuffer(queue, part, CL_TRUE, CL_MAP_WRITE, 0, 256, 0, NULL, NULL, NULL);
    mapped[0] = 7;
    clEnqueueUnmapMemObject(queue, part, mapped, 0, NULL, NULL);
    clFinish(queue);
    clReleaseMemObject(part);
  }
  CASE("binary") from_binary();
  CASE("linked") linked();
  void* left = NULL;
  CASE("left_mapped") left = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, 256, 0, NULL, NULL, NULL);

  launch(buffer, buffer, 64, 0);

  if (left != NULL) clEnqueueUnmapMemObject(queue, buffer, left, 0, NULL, NULL);
  CASE("map_part") clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 256, values, 0, NULL, NULL);
  CASE("rectangle") clEnqueueReadBufferRect(queue, buffer, CL_FALSE, zero, zero, region, 32, 0, 32, 0, values, 0, NULL, NULL);
  CASE("rectangle_unordered") clEnqueueReadBufferRect(second, buffer, CL_TRUE, zero, zero, region, 32, 0, 32, 0, values, 0, NULL, NULL);
  CASE("rectangle_beside") clEnqueueReadBufferRect(second, buffer, CL_TRUE, (size_t[3]){256}, zero, region, 64, 0, 32, 0, values, 0, NULL, NULL);
  CASE("map_unordered") clEnqueueUnmapMemObject(second, buffer, clEnqueueMapBuffer(second, buffer, CL_TRUE, CL_MAP_READ, 0, 256, 0, NULL, NULL, NULL), 0, NULL, NULL);
  CASE("released_program") {
    clReleaseProgram(program);
    clReleaseKernel(clCreateKernel(program, "work", NULL));
    program = NULL;
  }
  CASE("user_event") after_user_event(0);
  CASE("user_event_too_late") after_user_event(1);
  CASE("parts_apart") launch_on_parts(0, 2048, 2048, 512);
  CASE("parts_overlap") launch_on_parts(0, 1024, 2048, 512);
  CASE("past_part") launch_on_parts(0, 2048, 1024, 257);
  CASE("image") with_image();
  CASE("gpu_only") printf("%d\n", clGetDeviceIDs(NULL, CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR, 1, &device, NULL));
  CASE("round_trips") {
    for (int i = 0; i < 3; ++i) {
      clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof(values), values, 0, NULL, NULL);
      values[0] += i == 0;
      clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof(values), values, 0, NULL, NULL);
      launch(buffer, buffer, 64, 0);
    }
  }
  clFinish(queue);
  clFinish(second);
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(second);
  end();
}
