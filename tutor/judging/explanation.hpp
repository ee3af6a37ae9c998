// What is said of a failure once the verdict is in: where in the student's own lines it comes from.
#pragma once

#include "tutor/judging/check.hpp"

namespace tutor {

// For the report of a check of these sources. It changes what the findings say and where they
// point, but not which kinds there are, so no mark depends on it. It can take some seconds.
void explain(const Course& course, const Exercise& exercise, const Sources& sources,
             const Settings& settings, ExerciseReport& report);

}  // namespace tutor
