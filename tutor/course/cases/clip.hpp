// A clip as a grid: one tall picture of its frames, whose shape is {frames, height, width, 4}.
#pragma once

#include "tutor/course/cases/inputs.hpp"

namespace tutor {

// Takes a picture as `frames` frames of equal height, one below the other.
Grid as_clip(Grid picture, int frames);

// A stream of binary PPM frames.
extern const Format ppm_format;

}  // namespace tutor
