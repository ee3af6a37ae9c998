// --effect grayscale|negaposi, for the exercises that have it.
#pragma once

#include "tutor/course/cases/spec.hpp"

namespace tutor {

// Opaque, with the effect inside `roi`. An empty name means the default, grayscale.
Grid with_effect(const Grid& picture, const std::string& effect, const common::Roi& roi);

// Gives the case its --effect, its expected result, and the mistakes within a pixel.
Case effect_case(Case test, const std::string& effect, const common::Roi& roi);

}  // namespace tutor
