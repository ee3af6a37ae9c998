// The autograder to upload to Gradescope: the course, its solutions and two scripts.
#pragma once

#include "tutor/grading/setup.hpp"

namespace tutor {

// Returns the terms that every submission will be graded under.
Terms write_autograder(const Course& course, const Choices& choices, const fs::path& zip);

}  // namespace tutor
