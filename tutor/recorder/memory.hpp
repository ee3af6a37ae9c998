// Sizes of memory objects.
#pragma once

#include "tutor/recorder/call.hpp"

namespace tutor::recorder {

// The bytes in this region of the image, if its rows and slices follow each other with no gap in
// the host's memory. Otherwise 0.
size_t packed_image_bytes(cl_mem image, const size_t* region, size_t row_pitch, size_t slice_pitch);

}  // namespace tutor::recorder
