// Convolution filters, by name or from an array file.
#pragma once

#include <string>

#include "common/io/array.hpp"

namespace common {

inline constexpr const char* filter_help =
    "identity, box3, gaussian5, sharpen, emboss, laplacian, or a square array file";

// Square, finite, and of odd width from 1 to 31.
Array read_filter(const std::string& name_or_path);

}  // namespace common
