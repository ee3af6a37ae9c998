// Why a work-item reached outside its memory.
#pragma once

#include "tutor/judging/fault.hpp"

namespace tutor {

// `by` is a spare work-item.
Finding missing_guard(const Fault& fault, const Access& by);

Finding bad_address(const Fault& fault);

}  // namespace tutor
