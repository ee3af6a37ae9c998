// The checks that need no expected output and no further runs.
#pragma once

#include "tutor/running/record.hpp"

namespace tutor {

// Why a user's program failed, if it did.
Findings find_failure(const Record& real, int timeout_seconds);

// The name is left empty.
ExerciseReport report_inspection(const Inspection& runs, int timeout_seconds);

}  // namespace tutor
