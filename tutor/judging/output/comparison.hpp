// Grids as pictures for people.
#pragma once

#include "tutor/course/cases/spec.hpp"

namespace tutor {

// A picture as it is; an array in grey, from its least value to its greatest.
common::Picture preview(const Grid& grid, const Format& format);

// What lies behind a wrong value, as indices into one input's values.
struct Reads {
  std::vector<size_t> made;  // The program's value depends on these.
  std::vector<size_t> due;   // The right value depends on these.
};

// The input, what was expected, what came and where they differ, each under its label. Pictures
// stay pictures, a matrix is a heat map, and a sequence is a curve. `reads` goes with the inputs,
// in their order, and is drawn on them. Every such picture is RGB, and of the same width.
common::Picture comparison_picture(const Case& test, const Expected& expected, const Grid& got,
                                   const std::vector<Reads>& reads = {});

}  // namespace tutor
