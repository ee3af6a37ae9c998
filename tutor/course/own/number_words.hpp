// The words of a case that stand for numbers: size:19x7, value:-1..1 and integer:1..9.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tutor/course/cases/inputs.hpp"

namespace tutor {

// Empty unless it is whole numbers above 0, with an x between them.
std::vector<size_t> parse_shape(const std::string& text);
// A double holds the product of any sides that can be typed.
double size_of(const std::vector<size_t>& shape);

// What the size: words say, or else --size if that `takes_option`. One number is a column.
// Throws std::runtime_error with the cause.
std::optional<Size> size_stated_in(const std::vector<std::string>& words, bool takes_option);

// The word as the program gets it, with its seeded numbers drawn. Commas may part several.
// Throws std::runtime_error with the cause.
std::string with_numbers(const std::string& word, Inputs& inputs);

}  // namespace tutor
