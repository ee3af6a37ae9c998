// Any bytes are either refused as a .npy file, or give an array that survives being written.
#include "common/io/npy.hpp"

#include <stdexcept>

#include "common/io/limits.hpp"
#include "tests/fuzz/fuzzing.hpp"

namespace {

void try_file(std::string_view bytes) {
  common::Array array;
  try {
    array = common::read_npy(fuzzing::file_holding(bytes));
  } catch (const std::runtime_error&) {
    return;
  }
  fuzzing::require(array.values.size() == common::checked_value_count("result", array.shape),
                   "the shape fits the values");
  const auto write = [&](std::FILE* file) { common::write_npy(file, array); };
  fuzzing::require_same(array, common::read_npy(fuzzing::file_filled_by(write)));
}

std::string with_preamble(const std::string& header) {
  return std::string("\x93NUMPY\1") + '\0' + static_cast<char>(header.size() % 256) +
         static_cast<char>(header.size() / 256) + header;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  const std::string bytes(data, data + size);
  // Random bytes would seldom get past the header, so the first one says how much of it is given.
  if (size < 6 || data[0] % 3 == 0) {
    try_file(bytes);
  } else if (data[0] % 3 == 1) {
    try_file(with_preamble(bytes.substr(1)) + bytes);
  } else {
    const size_t end = std::min(bytes.find(')', 5), size);
    try_file(with_preamble("{'descr': '" + bytes.substr(1, 3) +
                           "', 'fortran_order': " + (data[4] % 2 == 0 ? "True" : "False") +
                           ", 'shape': (" + bytes.substr(5, end - 5) + ")}") +
             bytes.substr(end));
  }
  return 0;
}
