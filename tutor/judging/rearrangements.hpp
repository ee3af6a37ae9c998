// Wrong output that holds the right values in the wrong places.
#pragma once

#include "tutor/judging/evidence.hpp"

namespace tutor {

// Flipped, transposed, shifted, with its channels swapped, or sheared.
std::optional<Pattern> find_rearrangement(const Evidence& evidence);

}  // namespace tutor
