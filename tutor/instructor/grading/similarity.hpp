// Finds copies among a class's versions of one file.
#pragma once

#include "tutor/instructor/grading/own_code.hpp"

namespace tutor {

struct TeamsCode {
  std::string team;  // Those with the same one work together.
  OwnCode code;
};

struct Similarity {
  static constexpr size_t most_others = 4;

  bool is_exact = false;
  bool is_to_solution = false;
  std::vector<size_t> others;  // If not to the solution: positions in the class, but not all.
};

// One for each of the class, in time that grows linearly with it. Short code is like nothing, and
// nor is what most of the class has.
std::vector<Similarity> find_similar(const std::vector<TeamsCode>& the_class,
                                     const OwnCode& solution);

}  // namespace tutor
