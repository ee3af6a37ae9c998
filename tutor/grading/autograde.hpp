// What runs on Gradescope, once for each submission.
#pragma once

#include "tutor/course/course.hpp"

namespace tutor {

// The file in ROOT/source that holds the Terms.
inline constexpr const char* autograder_terms = "run.json";

// Grades ROOT/submission into ROOT/results/results.json, which is written whatever goes wrong.
void autograde(const Course& course, const fs::path& root);

}  // namespace tutor
