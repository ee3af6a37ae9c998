// Looks for what a hand-out must not hold.
#pragma once

#include "tests/grading/support.hpp"

namespace tutor {

// Searches every file under `folder`, binaries too, for any solution, the answer to any of its
// gaps, and any file of the tests. What `hello` and the skeletons of `handed_out` give is no
// secret. Returns "FILE holds WHAT" for each find.
std::vector<std::string> leaks_in(const fs::path& folder, const std::vector<Exercise>& handed_out);

}  // namespace tutor
