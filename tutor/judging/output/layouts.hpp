// A grid as a program may hold it in a buffer: floats, integers, or 3 or 4 bytes for each pixel.
#pragma once

#include "tutor/course/cases/spec.hpp"

namespace tutor {

// The bytes read as a grid like `model`. Nothing if their number fits none of the layouts.
// Without a byte for alpha, that is the model's.
std::optional<Grid> grid_from(const std::string& bytes, const Grid& model, const Format& format);

}  // namespace tutor
