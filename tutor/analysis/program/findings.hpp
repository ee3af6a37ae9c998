// What the findings on any program go through, whether it is an exercise or not.
#pragma once

#include "tutor/analysis/kernel/kernel.hpp"

namespace tutor {

bool has_errors(const Findings& findings);

// The one to fix first comes first.
void put_in_order(Findings& findings);

// Puts the findings in order, drops repeats, and makes each complete and safe to show.
void finish(Findings& findings, const Sources& sources);

Finding memory_not_checked(const Sources& sources, const SkipReason& skip_reason);
Finding unknown_call(const Sources& sources, const std::string& function);

}  // namespace tutor
