// How a wrong output relates to the right one.
#pragma once

#include <algorithm>

#include "tutor/course/cases/spec.hpp"
#include "tutor/report/cause.hpp"

namespace tutor {

struct Pattern {
  Cause name;
  std::string description;
};

// The first general pattern that accounts for every wrong value. `got` must be wrong somewhere.
std::optional<Pattern> find_pattern(const Case& test, const Expected& expected, const Grid& got);

// A wrong output of the right shape, as the tests for patterns look at it.
struct Evidence {
  const Case& test;
  const Expected& expected;
  const Grid& got;
  std::vector<size_t> wrong;

  bool all_wrong(const std::function<bool(size_t index)>& holds) const {
    return std::all_of(wrong.begin(), wrong.end(), holds);
  }

  // The least that `measure` gives for a wrong value.
  int least(const std::function<int(Place)>& measure) const {
    int result = measure(place_of(got, wrong.front()));
    for (const size_t index : wrong) {
      result = std::min(result, measure(place_of(got, index)));
    }
    return result;
  }
};

using PatternTest = std::optional<Pattern> (*)(const Evidence&);

inline std::optional<Pattern> first_fitting(const Evidence& evidence,
                                            std::initializer_list<PatternTest> tests) {
  for (const PatternTest test : tests) {
    if (std::optional<Pattern> found = test(evidence)) {
      return found;
    }
  }
  return std::nullopt;
}

// Flipped, transposed, shifted, with its channels swapped, or sheared.
std::optional<Pattern> find_rearrangement(const Evidence& evidence);

}  // namespace tutor
