// General tests of how a wrong output relates to the right one. They know no exercise.
#pragma once

#include <optional>

#include "tutor/cases/spec.hpp"

namespace tutor {

struct Pattern {
  std::string name;  // A stable name for scripts, such as "flipped".
  std::string description;
};

// The first pattern that accounts for every wrong value. `got` must be wrong somewhere.
std::optional<Pattern> find_pattern(const Case& test, const Expected& expected, const Grid& got);

}  // namespace tutor
