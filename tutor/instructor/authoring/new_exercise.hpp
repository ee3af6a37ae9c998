// Starts an instructor's own exercise as a copy of one that works.
#pragma once

#include "tutor/base/archive.hpp"
#include "tutor/course/course.hpp"

namespace tutor {

// The files of its folder. Throws common::UsageError if exercise.txt cannot express the model's
// cases.
FileTree new_exercise(const Course& course, const Exercise& model, const std::string& name);

}  // namespace tutor
