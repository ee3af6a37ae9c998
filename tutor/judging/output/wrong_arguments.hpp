// Causes of wrong output that lie in a kernel's arguments. Each is tried out before it is named.
#pragma once

#include "tutor/judging/case_run.hpp"
#include "tutor/judging/output/host_causes.hpp"

namespace tutor {

// Two that have changed places, or variables of another type than their parameters.
std::optional<HostCause> find_wrong_argument(const Program& program, const Case& test,
                                             const Run& run, const Conditions& conditions);

// One buffer that is given for two parameters.
std::optional<HostCause> find_aliased_arguments(const Trace& trace);

}  // namespace tutor
