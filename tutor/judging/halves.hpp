// A program has two halves, its host and its kernels. Either can be tried with the solution's
// other.
#pragma once

#include "tutor/running/sources.hpp"

namespace tutor {

// Whether the work's NAME.cl has each of the solution's kernels, with the same types of parameter.
// Their names, `const` and `restrict` do not matter.
bool signatures_match(const Sources& work, const Sources& solution);

Sources with_solutions_host(Sources work, const Sources& solution);
// The student's host program can read that kernel. So nothing from its runs may be shown or kept
// but their verdict, and they need a sandbox that no other run shares.
Sources with_solutions_kernel(Sources work, const Sources& solution);

}  // namespace tutor
