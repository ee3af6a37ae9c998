// The two inputs of ray casting.
#pragma once

#include <string>

#include "common/io/array.hpp"

namespace common {

// Depth × height × width values from 0 to 1.
Array read_volume(const std::string& path);

// Rows of four: the R, G and B emitted, from 0 to 10, and the light passed, which is finite.
Array read_transfer(const std::string& path);

}  // namespace common
