// The autograder for Gradescope: the zip to upload, and what then runs there.
#pragma once

#include "tutor/grading/setup.hpp"

namespace tutor {

// Returns the terms that every submission will be graded under.
Terms write_autograder(const Course& course, const Choices& choices, const fs::path& zip);

// Grades ROOT/submission into ROOT/results/results.json, which is written whatever goes wrong.
void autograde(const Course& course, const fs::path& root);

}  // namespace tutor
