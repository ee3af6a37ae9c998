// Starts an instructor's own exercise as a copy of one that works.
#pragma once

#include "tutor/base/archive.hpp"
#include "tutor/course/own/own_spec.hpp"

namespace tutor {

struct NewExercise {
  FileTree files;                  // Of its folder.
  std::vector<std::string> notes;  // What the model has and the copy lacks, a sentence each.
};

// Throws common::UsageError if exercise.txt cannot express the model's cases. `count` is asked
// only if the model has limits, which become multiples of its solution's counts. It throws
// UnknownCounts if it cannot tell.
NewExercise new_exercise(const Course& course, const Exercise& model, const std::string& name,
                         const Counter& count);

// Profiles the model's solution, when first asked.
Counter counter_for(const Course& course, const Exercise& model);

}  // namespace tutor
