// The mistakes that every exercise which reads its neighbours has in common.
#pragma once

#include "tutor/course/cases/spec.hpp"

namespace tutor {

// The exercise's result before rounding and saturating, with this rule for the edges.
using Stencil = std::function<Grid(const Case&, Edge)>;

// Adds wrong edge rules, a conversion that does not saturate, and filtering only the first channel.
void add_stencil_mistakes(std::vector<Mistake>& known, const Stencil& stencil);

}  // namespace tutor
