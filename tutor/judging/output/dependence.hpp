// Which inputs a value of the right output depends on, found by changing them.
#pragma once

#include "tutor/course/cases/spec.hpp"

namespace tutor {

// Pixels or values of test.input(position), in order, that the output's value `index` depends on.
// It may miss one whose part is lost to rounding or saturation. Nothing if it takes too long.
std::optional<std::vector<size_t>> due_elements(const Case& test, size_t position, size_t index);

// How many of a grid's values make one element: a pixel, or a single number of an array.
inline size_t element_size(const InputFile& input) {
  return input.format->is_picture ? input.grid.channels : 1;
}

}  // namespace tutor
