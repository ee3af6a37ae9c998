// Finds a tolerance, or a share of outliers, so wide that part of a result need not be computed.
#pragma once

#include "tutor/course/own/exercise_file.hpp"

namespace tutor {

// Says which constant would pass for the whole output, or for one of its columns or channels.
// `results` has that output in each of the exercise's cases.
std::optional<std::string> find_passing_constant(const OutputSection& output,
                                                 const std::vector<Expected>& results);

}  // namespace tutor
