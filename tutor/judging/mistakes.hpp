// Tries a spec's known mistakes against a wrong output.
#pragma once

#include "tutor/cases/spec.hpp"

namespace tutor {

// The first of the case's known mistakes that reproduces `got`. Null if none does.
const Mistake* find_mistake(const Case& test, const Expected& expected, const Grid& got);

}  // namespace tutor
