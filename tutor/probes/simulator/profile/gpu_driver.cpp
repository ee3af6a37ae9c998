// Makes Oclgrind answer as NVIDIA's driver does where that decides a launch's shape. These take
// the place of Oclgrind's functions only where the library is preloaded, as for a profile.
#include <array>

#include "tutor/probes/simulator/oclgrind.hpp"
#include "tutor/probes/simulator/original.hpp"
#include "tutor/report/profile.hpp"

namespace {

constexpr size_t chosen_group_size = 256;

// A group is one row, as long as divides the launch. A short launch that nothing divides is one.
size_t choose_group_width(size_t launch_width) {
  size_t width = chosen_group_size;
  while (launch_width % width != 0) {
    --width;
  }
  return width == 1 && launch_width <= tutor::gpu::group_items ? launch_width : width;
}

}  // namespace

#pragma GCC visibility push(default)

// Left to choose, Oclgrind makes groups of one work-item.
cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t* global_work_offset, const size_t* global_work_size,
                              const size_t* local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event* event_wait_list, cl_event* event) {
  std::array<size_t, 3> group = {};
  if (local_work_size == nullptr && global_work_size != nullptr && work_dim <= group.size()) {
    clGetKernelWorkGroupInfo(kernel, nullptr, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof group,
                             group.data(), nullptr);
    if (group[0] == 0) {
      group = {choose_group_width(global_work_size[0]), 1, 1};
    }
    local_work_size = group.data();
  }
  return ORIGINAL(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                          global_work_size, local_work_size,
                                          num_events_in_wait_list, event_wait_list, event);
}

// Oclgrind claims to be every type of device at once. It is given local memory to spare, because it
// charges the kernel `sum` for the arrays of `sum2` as well.
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void* param_value, size_t* param_value_size_ret) {
  const cl_int status = ORIGINAL(clGetDeviceInfo)(device, param_name, param_value_size, param_value,
                                                  param_value_size_ret);
  if (status == CL_SUCCESS && param_value != nullptr && param_name == CL_DEVICE_TYPE) {
    *static_cast<cl_device_type*>(param_value) = CL_DEVICE_TYPE_GPU;
  }
  if (status == CL_SUCCESS && param_value != nullptr && param_name == CL_DEVICE_LOCAL_MEM_SIZE) {
    *static_cast<cl_ulong*>(param_value) = tutor::gpu::group_local_bytes;
  }
  return status;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info param_name, size_t param_value_size,
                                void* param_value, size_t* param_value_size_ret) {
  const cl_int status = ORIGINAL(clGetKernelWorkGroupInfo)(
      kernel, device, param_name, param_value_size, param_value, param_value_size_ret);
  if (status == CL_SUCCESS && param_value != nullptr &&
      param_name == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE) {
    *static_cast<size_t*>(param_value) = tutor::warp_size;
  }
  return status;
}

#pragma GCC visibility pop
