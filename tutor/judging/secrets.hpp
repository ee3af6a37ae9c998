// What a student may learn of a hidden stage: its name, and the kind of fault.
#pragma once

#include "tutor/course/cases/spec.hpp"
#include "tutor/report/report.hpp"

namespace tutor {

bool is_secret(const Finding& finding, const Spec& spec, const ExerciseReport& report);

// Takes all else out of each finding that a secret case gave: its values, its picture, and
// whatever the program printed. The marks stay as they are.
void keep_secrets(const Spec& spec, ExerciseReport& report);

}  // namespace tutor
