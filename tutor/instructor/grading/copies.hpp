// Files that look copied from a solution or from another student. That changes no mark.
#pragma once

#include "tutor/instructor/grading/gradebook.hpp"

namespace tutor {

// By the student's name, a sentence for each such file. similarity.hpp says what counts.
std::map<std::string, std::vector<std::string>> find_copies(const Course& course,
                                                            const Gradebook& book);

}  // namespace tutor
