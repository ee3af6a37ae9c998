// Whether an exercise's skeleton is fit to hand out.
#pragma once

#include "tutor/course/sources.hpp"
#include "tutor/report/report.hpp"
#include "tutor/running/settings.hpp"

namespace tutor {

// Both of its files must build without a warning, it must stop at a TODO, and its kernel must
// still have work to do. A finding's place is in the solution.
std::optional<Finding> find_unfit_skeleton(const Course& course, const Exercise& exercise,
                                           const Spec& spec, const Settings& settings);

}  // namespace tutor
