// pow2: the twelve steps of every OpenCL host program, around a kernel that squares numbers.
#include "common/common.hpp"

int main(int argc, char** argv) try {
  common::Options options("pow2", "Squares every value of an array.");
  options.add_input("IN", "numbers.csv");
  options.set_default_output("");
  options.parse(argc, argv);

  const common::Array input = common::read_array(options.input());
  common::Array output(input.shape);
  const size_t value_count = input.values.size();
  const size_t bytes = value_count * sizeof(cl_float);

  // 1. List the platforms: one for each OpenCL driver on this machine.
  // This takes about 4 lines.
  TODO("list the platforms with clGetPlatformIDs: first their count, then the list");

  // 2. List the devices of every platform, and choose one.
  std::vector<cl_device_id> devices;
  TODO("add each platform's devices to the list with clGetDeviceIDs", devices);  // about 9 lines
  cl_device_id device = common::choose_device(devices, options.text("device"));
  std::printf("device: %s\n", common::device_name(device).c_str());

  // 3. Create a context: everything below belongs to it.
  cl_int status = CL_SUCCESS;
  TODO("create a context with clCreateContext", device, status);  // about 2 lines

  // 4. Create a queue. Its commands run in order, and profiling lets us time them.
  TODO("create a queue with clCreateCommandQueue", device, status);  // about 3 lines

  // 5. Compile the kernel's source for this device.
  const std::string source = common::load_kernel(options.text("kernel"));
  const char* source_text = source.c_str();
  TODO("call clCreateProgramWithSource, then clBuildProgram", source_text);  // about 4 lines

  // 6. Take the kernel out of the program, by its name.
  TODO("create the kernel named pow2 with clCreateKernel");  // about 2 lines

  // 7. Allocate memory on the device. The flags say what the kernel may do with it.
  common::require_buffer_fits(device, bytes);
  // This takes about 4 lines.
  TODO("create a buffer for the input and one for the output with clCreateBuffer", bytes);

  // 8. Copy the input to the device.
  TODO("upload input.values with clEnqueueWriteBuffer", input, bytes);  // about 2 lines

  // 9. Set the kernel's arguments, in the order of its parameters.
  TODO("pass the two buffers with clSetKernelArg");  // about 2 lines

  // 10. Launch one work-item for each value. With no local size, the driver groups them.
  cl_event launch = nullptr;
  TODO("launch the kernel with clEnqueueNDRangeKernel", value_count, launch);  // about 2 lines

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  TODO("download into output.values with clEnqueueReadBuffer", output, bytes);  // about 2 lines
  std::printf("kernel: %.3f ms\n", common::elapsed_ms(launch));

  // 12. Release everything, newest first.
  // This takes about 7 lines.
  TODO("release the event, the buffers, the kernel, the program, the queue and the context");

  if (options.output().empty()) {
    common::print_array(output);
  } else {
    common::write_array(options.output(), output);
    std::printf("wrote: %s\n", options.output().c_str());
  }
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
