#include "tutor/running/devices.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "common/device.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

using Platforms = std::array<cl_platform_id, 64>;

// Some loaders split OCL_ICD_FILENAMES in place, which leaves our children only its first driver.
Platforms load_platforms() {
  const std::string drivers = variable("OCL_ICD_FILENAMES");
  Platforms platforms = {};
  clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
  if (!drivers.empty()) {
    setenv("OCL_ICD_FILENAMES", drivers.c_str(), 1);
  }
  return platforms;
}

}  // namespace

std::vector<Device> list_devices() {
  using Text = std::array<char, 1024>;
  const Platforms platforms = load_platforms();
  std::vector<Device> devices;
  for (size_t p = 0; p < platforms.size() && platforms[p] != nullptr; ++p) {
    Text platform = {};
    clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, platform.size(), platform.data(), nullptr);
    std::array<cl_device_id, 64> ids = {};
    clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, ids.size(), ids.data(), nullptr);
    for (size_t d = 0; d < ids.size() && ids[d] != nullptr; ++d) {
      devices.push_back({ids[d], devices.size(), common::device_name(ids[d]), platform.data(),
                         common::device_info<Text>(ids[d], CL_DRIVER_VERSION).data(),
                         common::is_gpu(ids[d]),
                         common::device_info<cl_bool>(ids[d], CL_DEVICE_IMAGE_SUPPORT) != 0});
    }
  }
  return devices;
}

Device choose_device(const std::string& wanted) {
  const std::vector<Device> devices = list_devices();
  std::vector<cl_device_id> ids(devices.size());
  std::transform(devices.begin(), devices.end(), ids.begin(),
                 [](const Device& device) { return device.id; });
  cl_device_id id =
      common::choose_device(ids, wanted.empty() ? variable("CLTUTOR_DEVICE") : wanted);
  return devices[std::find(ids.begin(), ids.end(), id) - ids.begin()];
}

}  // namespace tutor
