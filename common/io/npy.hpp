// NumPy's .npy files. Programs reach this through array.hpp.
#pragma once

#include <cstdio>
#include <string>

#include "common/io/array.hpp"

namespace common {

// Any plain integer or float type, in either byte order and either memory order.
// Refuses an integer that a float would change.
Array read_npy(const std::string& path, bool may_be_empty = false);

// Always little-endian float32, row after row.
void write_npy(std::FILE* file, const Array& array);

}  // namespace common
