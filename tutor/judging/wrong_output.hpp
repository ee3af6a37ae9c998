// Explains an output that is there, but wrong.
#pragma once

#include "tutor/running/program.hpp"

namespace tutor {

// Large enough for a pattern to show, and for a match not to be luck.
bool is_telling(const Case& test);

// `run` is of stage.cases[position], under `conditions`. Runs the program again to learn more.
Finding explain_wrong_output(const Program& program, const Stage& stage, size_t position,
                             const Run& run, const Conditions& conditions);

}  // namespace tutor
