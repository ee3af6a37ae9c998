#include "common/device.hpp"

#include <algorithm>

#include "common/io/encoding.hpp"

namespace common {
namespace {

bool matches(cl_device_id device, size_t position, const std::string& wanted) {
  // A longer number, such as 4090, is part of a name.
  if (wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos) {
    return wanted == std::to_string(position);
  }
  if (wanted == "cpu" || wanted == "gpu") {
    const cl_device_type type = wanted == "cpu" ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
    return (device_info<cl_device_type>(device, CL_DEVICE_TYPE) & type) != 0;
  }
  return lower_case(device_name(device)).find(wanted) != std::string::npos;
}

}  // namespace

std::string device_name(cl_device_id device) {
  return device_info<std::array<char, 1024>>(device, CL_DEVICE_NAME).data();
}

bool is_gpu(cl_device_id device) {
  return (device_info<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0;
}

cl_device_id choose_device(const std::vector<cl_device_id>& devices, const std::string& wanted) {
  if (devices.empty()) {
    throw std::runtime_error("No OpenCL device was found. Run ./cltutor doctor.");
  }
  if (wanted.empty()) {
    const auto gpu = std::find_if(devices.begin(), devices.end(), is_gpu);
    return gpu != devices.end() ? *gpu : devices.front();
  }
  std::string list;
  for (size_t i = 0; i < devices.size(); ++i) {
    if (matches(devices[i], i, lower_case(wanted))) {
      return devices[i];
    }
    list += "\n  " + std::to_string(i) + ": " + device_name(devices[i]);
  }
  throw std::runtime_error("No device matches \"" + wanted + "\". This machine has:" + list);
}

void require_buffer_fits(cl_device_id device, size_t bytes) {
  const auto limit = device_info<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  if (bytes > limit) {
    throw std::runtime_error("The data needs a buffer of " + std::to_string(bytes) +
                             " bytes, but the device's CL_DEVICE_MAX_MEM_ALLOC_SIZE is " +
                             std::to_string(limit) + ".");
  }
}

size_t fit_work_group(cl_kernel kernel, cl_device_id device, size_t size) {
  return fit_work_group(kernel, device, size, 1)[0];
}

std::array<size_t, 2> fit_work_group(cl_kernel kernel, cl_device_id device, size_t width,
                                     size_t height) {
  size_t max_items = 0;
  CL_CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof(max_items),
                                    &max_items, nullptr));
  // One limit for each dimension. Devices have three; the spare room is for one with more.
  const auto max_side = device_info<std::array<size_t, 8>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  // Rows go first: neighbours in a row are neighbours in memory.
  while (height > 1 && (height > max_side[1] || width * height > max_items)) {
    height /= 2;
  }
  while (width > 1 && (width > max_side[0] || width * height > max_items)) {
    width /= 2;
  }
  return {width, height};
}

size_t fit_square_group(cl_kernel kernel, cl_device_id device, size_t side) {
  while (fit_work_group(kernel, device, side, side) != std::array{side, side}) {
    side /= 2;
  }
  return side;
}

double elapsed_ms(cl_event event) {
  cl_ulong start_ns = 0;
  cl_ulong end_ns = 0;
  CL_CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof(start_ns), &start_ns,
                                   nullptr));
  CL_CHECK(
      clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof(end_ns), &end_ns, nullptr));
  return static_cast<double>(end_ns - start_ns) / 1e6;
}

}  // namespace common
