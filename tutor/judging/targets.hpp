// Some exercises have a kernel for GPUs and one for CPUs. Either can be judged on any device.
#pragma once

#include "tutor/report/report.hpp"
#include "tutor/running/sources.hpp"

namespace tutor {

bool has_two_kernels(const Sources& skeleton);

// Those of the two that have no TODO left. If neither is finished: both, the one begun first.
std::vector<Target> targets_to_judge(const Sources& skeleton, const Sources& work);

// Adds the report on a further kernel to `whole`.
void add_target(ExerciseReport& whole, const ExerciseReport& further);

}  // namespace tutor
