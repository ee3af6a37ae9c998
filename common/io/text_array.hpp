// Arrays as text, a row a line. Programs reach this through array.hpp.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "common/io/array.hpp"

namespace common {

// `text` is as read_text gives it, and `path` is for messages. One column gives a 1-D array.
Array parse_text_array(std::string text, const std::string& path);

// Whether a line above the numbers starts like "%%MatrixMarket". Such a text is no table.
bool has_matrix_market_banner(std::string_view text);

// Each value gets the fewest digits that read back as the same float.
void write_text_array(std::FILE* file, const Array& array, char delimiter);

}  // namespace common
