// Why a run that did not give the expected result did not.
#pragma once

#include "tutor/running/program.hpp"

namespace tutor {

// The finding for a skeleton's TODO, if that is where the run stopped.
std::optional<Finding> open_todo_in(const Program& program, const Run& run);

// `run` is of stage.cases[position], the first in that stage to fail. May run the program again.
Findings explain_failed_run(const Program& program, const Stage& stage, size_t position,
                            const Run& run);

}  // namespace tutor
