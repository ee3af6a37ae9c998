// Creations, retains and releases, counted for each object.
// Only the program's own calls are on record, not those of a library such as OpenCV.
#pragma once

#include "tutor/running/program.hpp"

namespace tutor {

// One finding for each line whose objects are never released, and one for a release too many.
Findings find_leaks(const Program& program, const Trace& trace);

// For a run that failed: a call that was given an object after its last release.
Findings find_use_after_release(const Program& program, const Trace& trace);

}  // namespace tutor
