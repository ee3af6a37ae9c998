// What follows a check: progress is noted, and a failing case is laid out to be tried by hand.
#pragma once

#include "tutor/judging/check.hpp"

namespace tutor {

// Checks the student's own files, and notes the result in their progress.
ExerciseReport check_own(const Course& course, const Exercise& exercise, const Settings& settings,
                         bool may_print = true);

// The report for the student, with the command that runs the failing case and where to turn next.
std::string own_feedback(const Course& course, const Exercise& exercise,
                         const ExerciseReport& report, const Settings& settings);

// The report on someone else's files. Its picture goes to the cache.
std::string other_feedback(const ExerciseReport& report, const Settings& settings);

}  // namespace tutor
