// Questions to a device: which one to use, and what it allows.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "common/check.hpp"

namespace common {

// One fixed-size answer of clGetDeviceInfo: device_info<cl_uint>(device, CL_DEVICE_VENDOR_ID).
template <typename Value>
Value device_info(cl_device_id device, cl_device_info question) {
  Value value{};
  CL_CHECK(clGetDeviceInfo(device, question, sizeof(value), &value, nullptr));
  return value;
}

std::string device_name(cl_device_id device);
bool is_gpu(cl_device_id device);

// `wanted` is a position in `devices`, "cpu", "gpu" or part of a name.
// If it is empty, the first GPU is chosen, or else the first device.
cl_device_id choose_device(const std::vector<cl_device_id>& devices, const std::string& wanted);

// Fails, naming the limit, if the device cannot hold a buffer this large.
void require_buffer_fits(cl_device_id device, size_t bytes);

// The work-group size you would like, halved until the device accepts it for this kernel.
size_t fit_work_group(cl_kernel kernel, cl_device_id device, size_t size);
std::array<size_t, 2> fit_work_group(cl_kernel kernel, cl_device_id device, size_t width,
                                     size_t height);
// The same for a group of side × side, which stays square.
size_t fit_square_group(cl_kernel kernel, cl_device_id device, size_t side);

// How many pieces of size `step` it takes to cover `value`.
inline size_t divide_up(size_t value, size_t step) {
  return (value + step - 1) / step;
}

// The smallest multiple of `step` that is at least `value`.
inline size_t round_up(size_t value, size_t step) {
  return divide_up(value, step) * step;
}

// How long a finished command ran. Its queue needs CL_QUEUE_PROFILING_ENABLE.
double elapsed_ms(cl_event event);

}  // namespace common
