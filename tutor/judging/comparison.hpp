// Grids as pictures for people.
#pragma once

#include "tutor/cases/spec.hpp"

namespace tutor {

// A picture as it is; an array in grey, from its least value to its greatest.
common::Picture preview(const Grid& grid, const Format& format);

// Input, expected, yours and difference, side by side and of a size that the eye can use.
// In the difference, wrong pixels are red, right ones dark, and those not judged grey.
common::Picture comparison_picture(const Case& test, const Expected& expected, const Grid& got);

}  // namespace tutor
