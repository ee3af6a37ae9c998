// The OpenCL devices of this machine.
#pragma once

#include <string>
#include <vector>

#include "common/opencl.hpp"

namespace tutor {

struct Device {
  cl_device_id id = nullptr;
  size_t position = 0;  // Among the devices of all platforms, as --device N counts them.
  std::string name, platform, version;
  bool is_gpu = false;
  bool has_images = false;
};

// Empty if no driver is installed.
std::vector<Device> list_devices();

// As a program's --device would choose, with CLTUTOR_DEVICE standing in for an empty `wanted`.
Device choose_device(const std::string& wanted);

}  // namespace tutor
