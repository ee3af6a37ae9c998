// Where in a student's own lines a finding comes from, as far as the text tells.
#pragma once

#include "tutor/report/report.hpp"
#include "tutor/running/sources.hpp"

namespace tutor {

// From a store to the line that computes its value, and from a line of the skeleton, which is
// right, to the nearest of the student's that has a part in it. If none has, it names no line.
void move_to_own_line(Finding& finding, const Sources& sources, const Sources& skeleton);

}  // namespace tutor
