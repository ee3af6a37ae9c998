// Profiles an exercise's program on one typical case.
#pragma once

#include "tutor/course/cases/spec.hpp"
#include "tutor/running/program.hpp"

namespace tutor {

struct ProfiledCase {
  std::string name;
  Record run;  // Its output is not judged, as a sampled launch leaves it incomplete.
};

// The timed case at profiled_side, or else the gallery's. The device poses as a GPU. The counts are
// the same on every machine. Ask missing_for_model first.
ProfiledCase profile_case(const Program& program, const Spec& spec);

}  // namespace tutor
