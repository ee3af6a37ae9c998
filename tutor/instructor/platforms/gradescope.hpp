// The autograder to upload to Gradescope: the course, its solutions and two scripts.
#pragma once

#include "tutor/instructor/grading/setup.hpp"

namespace tutor {

// Returns the terms that every submission will be graded under.
Terms write_autograder(const Course& course, const Choices& choices, int minutes,
                       const fs::path& zip);

// An estimate for one submission with mistakes in it, on Gradescope's half a core.
int minutes_needed(const std::vector<Exercise>& exercises);

// Runs once, when the image is built. Throws unless the solutions pass there.
void check_autograder(const Course& course, const fs::path& root);

// What runs there. Grades ROOT/submission into ROOT/results/results.json, which is written whatever
// goes wrong.
void autograde(const Course& course, const fs::path& root);

}  // namespace tutor
