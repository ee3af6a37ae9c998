// Questions to a device about image objects, which OpenCL makes optional.
#pragma once

#include "common/opencl.hpp"

namespace common {

// Fails if the device has no images. Ask before compiling a kernel that uses them.
void require_images(cl_device_id device);

// Fails, naming the limit, if the device cannot hold such an image. A 1-D image has height 1.
void require_image_fits(cl_device_id device, size_t width, size_t height, size_t pixel_bytes);

}  // namespace common
