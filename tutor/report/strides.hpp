// The pattern in a request's addresses.
#pragma once

#include <optional>

#include "tutor/report/profile.hpp"

namespace tutor {

// The distance in bytes that most neighbouring lanes keep, if they keep one.
std::optional<Count> usual_stride(const WarpRequest& request);

// If it goes down a column of a local array, and a spare column would help: a row's bytes. Else 0.
Count row_to_pad(const WarpRequest& request);

}  // namespace tutor
