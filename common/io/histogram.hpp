// A picture's histogram, as an array or as a plot.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/io/array.hpp"
#include "common/io/picture.hpp"

namespace common {

// A 3 × 256 array as three areas of red, green and blue light, which add up where they overlap.
// Level 0 is on the left, and the largest count reaches the top.
Picture plot_histogram(const Array& counts);

// Takes 256 counts each for R, G and B. Writes their plot to a .png, or else a 3 × 256 array.
void write_histogram(const std::string& path, const std::vector<std::uint32_t>& counts);

}  // namespace common
