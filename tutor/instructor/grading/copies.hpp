// Files that are the same as a solution's or as another student's. That changes no mark.
#pragma once

#include "tutor/instructor/grading/gradebook.hpp"

namespace tutor {

// By the student's name, a sentence for each such file. White space and the solutions' task markers
// do not count, and nor does what a group shares.
std::map<std::string, std::vector<std::string>> find_copies(const Course& course,
                                                            const Gradebook& book);

}  // namespace tutor
