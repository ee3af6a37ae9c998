// reset and restore. Each changes all of an exercise's files or none, and first keeps the work.
#pragma once

#include "tutor/course/course.hpp"

namespace tutor {

// The host program, in either language, and the kernel. Not all of them exist.
std::vector<fs::path> files_of(const Course& course, const Exercise& exercise);

// Puts the skeleton back. Returns the folder that now holds the old files, if they held any work.
std::optional<fs::path> reset_exercise(const Course& course, const Exercise& exercise);

struct Restored {
  fs::path from;
  std::optional<fs::path> backup;  // Of the work that it replaced.
};

// Brings back the work that was kept last. Fails if there is none.
Restored restore_exercise(const Course& course, const Exercise& exercise);

}  // namespace tutor
