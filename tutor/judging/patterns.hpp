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

// The first of the case's known mistakes that reproduces `got`. Null if none does.
const Mistake* find_mistake(const Case& test, const Expected& expected, const Grid& got);

// Whether `got` is the input, unchanged.
bool equals_input(const Case& test, const Grid& got);

// "red", or "channel 2" in an array.
std::string channel_name(const Case& test, int channel);

}  // namespace tutor
