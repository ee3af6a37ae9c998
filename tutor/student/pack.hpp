// One archive for a student to hand in.
#pragma once

#include <string>
#include <vector>

#include "tutor/course/sources.hpp"

namespace tutor {

// Writes the sources of those exercises that are started, and reads them back as `grade` will.
// Returns what came back for each. Throws if none is started, or anything comes back changed.
std::vector<Sources> pack(const Course& course, const std::vector<Exercise>& exercises,
                          const fs::path& student_folder, const fs::path& archive);

// In hexadecimal.
std::string sha256_of(const fs::path& file);

}  // namespace tutor
