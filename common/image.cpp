#include "common/image.hpp"

#include <cstdlib>

#include "common/device.hpp"

namespace common {

void require_images(cl_device_id device) {
  if (device_info<cl_bool>(device, CL_DEVICE_IMAGE_SUPPORT) == CL_FALSE) {
    throw std::runtime_error(device_name(device) +
                             " has no image objects: its CL_DEVICE_IMAGE_SUPPORT is false. "
                             "Choose another with --device.");
  }
#ifndef _WIN32
  // Under -cl-std=CL1.2, PoCL 7 declares no image functions without this. See docs/portability.md.
  const std::string version = device_info<std::array<char, 1024>>(device, CL_DRIVER_VERSION).data();
  if (version.rfind("7.", 0) == 0) {
    setenv("POCL_EXTRA_BUILD_FLAGS", "-D__opencl_c_images=1", 0);
  }
#endif
}

void require_image_fits(cl_device_id device, size_t width, size_t height, size_t pixel_bytes) {
  const auto require = [&](cl_ulong needed, const std::string& limit_name, cl_ulong limit) {
    if (needed > limit) {
      throw std::runtime_error("The data needs an image of " + std::to_string(width) + "x" +
                               std::to_string(height) + " pixels of " +
                               std::to_string(pixel_bytes) + " bytes, but the device's " +
                               limit_name + " is " + std::to_string(limit) + ".");
    }
  };
  require(width, "CL_DEVICE_IMAGE2D_MAX_WIDTH",
          device_info<size_t>(device, CL_DEVICE_IMAGE2D_MAX_WIDTH));
  require(height, "CL_DEVICE_IMAGE2D_MAX_HEIGHT",
          device_info<size_t>(device, CL_DEVICE_IMAGE2D_MAX_HEIGHT));
  require(width * height * pixel_bytes, "CL_DEVICE_MAX_MEM_ALLOC_SIZE",
          device_info<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
}

}  // namespace common
