// Causes of wrong output that lie in the host program: data not moved, or work not launched.
#pragma once

#include <optional>

#include "tutor/course/cases/expected.hpp"
#include "tutor/running/trace.hpp"

namespace tutor {

struct HostCause {
  Cause cause;
  std::string explanation;
  const Call* call = nullptr;  // Null if the mistake is a call that is missing.
};

// One that accounts for where `got` is wrong. `unwritten`: it depends on memory that nothing wrote.
// `unchanged`: it is the input.
std::optional<HostCause> find_host_cause(const Trace& trace, const Expected& expected,
                                         const Grid& got, bool unwritten, bool unchanged);

}  // namespace tutor
