// Finds out how much of a wrong program is right but for one mistake that its exercise names.
#pragma once

#include "tutor/judging/check.hpp"
#include "tutor/judging/marks.hpp"

namespace tutor {

// If `report` names such a slip, checks the program again as though the slip were what is asked.
// Everything else is judged as ever, so a cheat or a race gains nothing by it.
Trial grant_slip(const Course& course, const Exercise& exercise, const Sources& sources,
                 const Settings& settings, ExerciseReport report);

// `spec` with the slip's results expected. Nothing if those take no work: a copy, or a blank.
std::optional<Spec> spec_granting(Spec spec, const std::string& slip);

}  // namespace tutor
