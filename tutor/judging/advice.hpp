// Warnings about a program that is right here, but may not be elsewhere or when something fails.
#pragma once

#include "tutor/running/program.hpp"

namespace tutor {

// `run` is an ordinary, successful run of `test`.

// Makes each call fail in turn, and watches whether the program notices.
Findings find_unchecked_calls(const Program& program, const Case& test, const Run& run);

// Tiny work-groups, double literals, optional image formats, and results that are never read back.
Findings find_portability_problems(const Program& program, const Case& test, const Run& run);

}  // namespace tutor
