// What to change on a line whose requests take more than they need.
#pragma once

#include "tutor/report/profile_report.hpp"

namespace tutor {

// Needs the assessment's total and cost.
std::vector<Advice> advise_on_lines(const LaunchProfile& launch, const Assessment& assessment);

}  // namespace tutor
