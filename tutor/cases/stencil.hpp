// The mistakes that every exercise which reads its neighbours has in common.
#pragma once

#include "tutor/cases/spec.hpp"

namespace tutor {

// The exercise's result before rounding and saturating, with this rule for the edges.
using Stencil = std::function<Grid(const Case&, Edge)>;

// Wrong edge rules, a conversion that does not saturate, and filtering only the first channel.
std::vector<Mistake> stencil_mistakes(const Stencil& stencil);

}  // namespace tutor
