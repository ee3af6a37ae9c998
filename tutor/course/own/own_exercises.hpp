// The exercises in an instructor's own folders, as part of a course.
#pragma once

#include "tutor/course/course.hpp"

namespace tutor {

// The environment variable that --course sets.
constexpr const char* course_variable = "CLTUTOR_COURSE";

// `folder` itself if it has an exercise.txt, or else those in it that do. Fails if there is none.
std::vector<fs::path> exercise_folders(const fs::path& folder);

// The exercise is named after its folder.
Exercise own_exercise(const fs::path& folder, const fs::path& samples);

// Adds the exercise in `folder`, or else those in the folders that it holds. Each takes the place
// of a handed-out copy of itself. An empty path adds none.
Course with_own_exercises(Course course, const fs::path& folder = variable(course_variable));

// Changes with whatever in an own exercise's folder could change a finding. Empty for any other.
std::string fingerprint_of(const Course& course, const Exercise& exercise);

}  // namespace tutor
