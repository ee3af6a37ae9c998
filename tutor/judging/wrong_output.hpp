// Explains an output that is there, but wrong.
#pragma once

#include "tutor/running/program.hpp"

namespace tutor {

// `run` is of stage.cases[position], under `conditions`. Runs the program again to learn more.
Finding explain_wrong_output(const Program& program, const Stage& stage, size_t position,
                             const Run& run, const Conditions& conditions);

}  // namespace tutor
