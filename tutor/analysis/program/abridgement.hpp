// A simulated run in which huge launches ran only in part.
#pragma once

#include "tutor/running/record.hpp"

namespace tutor {

struct Abridgement {
  Findings faults;  // But for those that could be an effect of the work that was left out.
  std::optional<Finding> warning;  // Nothing if all was checked.
  bool misled_host = false;        // So the way in which the run ended means nothing.
};

// `real` tells which of the later launches the program would have made all the same.
Abridgement weigh_abridgement(const Record& simulated, const Trace& real);

}  // namespace tutor
