// What follows a check: progress is noted, and a failing case is laid out to be tried by hand.
#pragma once

#include "tutor/judging/check.hpp"

namespace tutor {

// A check and its explanation. The verdict on a failure is printed ahead, as that takes longer.
ExerciseReport check_and_explain(const Course& course, const Exercise& exercise,
                                 const Sources& sources, Settings settings, bool may_print);
// What is left to print of a text that starts with the report.
std::string after_verdict(const ExerciseReport& report, const std::string& text);

// Does that for the student's own files, and notes the result in their progress.
ExerciseReport check_own(const Course& course, const Exercise& exercise, const Settings& settings,
                         bool may_print = true);

// The report for the student, with the command that runs the failing case and where to turn next.
std::string own_feedback(const Course& course, const Exercise& exercise,
                         const ExerciseReport& report, const Settings& settings);

// The report on someone else's files. Its picture goes to the cache.
std::string other_feedback(const ExerciseReport& report, const Settings& settings);

}  // namespace tutor
