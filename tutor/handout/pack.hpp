// One archive for a student to hand in.
#pragma once

#include <string>
#include <vector>

#include "tutor/course/course.hpp"
#include "tutor/submissions/work.hpp"

namespace tutor {

// Writes the sources of those exercises that are started, and reads them back as `grade` will.
// Returns one Work for each exercise. Throws if none is started, or anything comes back changed.
std::vector<Work> pack(const Course& course, const std::vector<Exercise>& exercises,
                       const fs::path& student_folder, const fs::path& archive);

// In hexadecimal.
std::string sha256_of(const fs::path& file);

}  // namespace tutor
