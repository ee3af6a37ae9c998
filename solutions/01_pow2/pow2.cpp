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
  // TASK: list the platforms with clGetPlatformIDs: first their count, then the list
  cl_uint platform_count = 0;
  CL_CHECK(clGetPlatformIDs(0, nullptr, &platform_count));
  std::vector<cl_platform_id> platforms(platform_count);
  CL_CHECK(clGetPlatformIDs(platform_count, platforms.data(), nullptr));
  // END

  // 2. List the devices of every platform, and choose one.
  std::vector<cl_device_id> devices;
  // TASK(devices): add each platform's devices to the list with clGetDeviceIDs
  for (cl_platform_id platform : platforms) {
    cl_uint count = 0;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) {
      continue;  // A driver can be installed without its hardware.
    }
    std::vector<cl_device_id> found(count);
    CL_CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, found.data(), nullptr));
    devices.insert(devices.end(), found.begin(), found.end());
  }
  // END
  cl_device_id device = common::choose_device(devices, options.text("device"));
  std::printf("device: %s\n", common::device_name(device).c_str());

  // 3. Create a context: everything below belongs to it.
  cl_int status = CL_SUCCESS;
  // TASK(device, status): create a context with clCreateContext
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateContext");
  // END

  // 4. Create a queue. Its commands run in order, and profiling lets us time them.
  // TASK(device, status): create a queue with clCreateCommandQueue
  cl_command_queue queue =
      clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
  CL_CHECK_STATUS(status, "clCreateCommandQueue");
  // END

  // 5. Compile the kernel's source for this device.
  const std::string source = common::load_kernel(options.text("kernel"));
  const char* source_text = source.c_str();
  // TASK(source_text): call clCreateProgramWithSource, then clBuildProgram
  cl_program program = clCreateProgramWithSource(context, 1, &source_text, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, "-cl-std=CL1.2", nullptr, nullptr);
  CL_CHECK_BUILD(status, program, device);
  // END

  // 6. Take the kernel out of the program, by its name.
  // TASK: create the kernel named pow2 with clCreateKernel
  cl_kernel kernel = clCreateKernel(program, "pow2", &status);
  CL_CHECK_STATUS(status, "clCreateKernel");
  // END

  // 7. Allocate memory on the device. The flags say what the kernel may do with it.
  common::require_buffer_fits(device, bytes);
  // TASK(bytes): create a buffer for the input and one for the output with clCreateBuffer
  cl_mem input_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  cl_mem output_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateBuffer");
  // END

  // 8. Copy the input to the device.
  // TASK(input, bytes): upload input.values with clEnqueueWriteBuffer
  CL_CHECK(clEnqueueWriteBuffer(queue, input_buffer, CL_TRUE, 0, bytes, input.values.data(), 0,
                                nullptr, nullptr));
  // END

  // 9. Set the kernel's arguments, in the order of its parameters.
  // TASK: pass the two buffers with clSetKernelArg
  CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &input_buffer));
  CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &output_buffer));
  // END

  // 10. Launch one work-item for each value. With no local size, the driver groups them.
  cl_event launch = nullptr;
  // TASK(value_count, launch): launch the kernel with clEnqueueNDRangeKernel
  CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &value_count, nullptr, 0, nullptr,
                                  &launch));
  // END

  // 11. Copy the result back. CL_TRUE waits until it has arrived.
  // TASK(output, bytes): download into output.values with clEnqueueReadBuffer
  CL_CHECK(clEnqueueReadBuffer(queue, output_buffer, CL_TRUE, 0, bytes, output.values.data(), 0,
                               nullptr, nullptr));
  // END
  std::printf("kernel: %.3f ms\n", common::elapsed_ms(launch));

  // 12. Release everything, newest first.
  // TASK: release the event, the buffers, the kernel, the program, the queue and the context
  CL_CHECK(clReleaseEvent(launch));
  CL_CHECK(clReleaseMemObject(output_buffer));
  CL_CHECK(clReleaseMemObject(input_buffer));
  CL_CHECK(clReleaseKernel(kernel));
  CL_CHECK(clReleaseProgram(program));
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));
  // END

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
