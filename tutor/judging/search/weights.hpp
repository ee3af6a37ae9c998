// For a sum or a filter: the weight that each input has in a wrong value, against the right one.
#pragma once

#include "tutor/judging/search/trials.hpp"

namespace tutor {

// Measures them, by changing one input at a time, and says in the finding which are wrong. It
// leaves the finding alone if the right result is no weighted sum.
void compare_weights(const Program& program, const Probe& failing, Finding& finding);

}  // namespace tutor
