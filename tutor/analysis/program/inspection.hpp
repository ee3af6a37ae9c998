// The checks that need no expected output and no further runs.
#pragma once

#include "tutor/running/record.hpp"

namespace tutor {

// `no_simulator` says why there is no simulated run, if there is none. The name is left empty.
ExerciseReport report_inspection(const Inspection& runs, const std::string& no_simulator,
                                 int timeout_seconds);

}  // namespace tutor
