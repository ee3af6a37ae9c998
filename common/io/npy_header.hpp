// The start of a .npy file, which says what the bytes after it mean.
#pragma once

#include <string>
#include <vector>

#include "common/io/input_file.hpp"

namespace common {

struct NpyHeader {
  std::string type;  // As NumPy spells it: "<f4" is a little-endian float of four bytes.
  bool fortran_order = false;
  std::vector<size_t> shape;
};

NpyHeader read_npy_header(InputFile& file, const std::string& path);

// The bytes that start a file of little-endian float32 values.
std::string float32_npy_header(const std::vector<size_t>& shape);

}  // namespace common
