// Brings the stored outcomes up to date with what was handed in.
#pragma once

#include <vector>

#include "tutor/grading/examiner.hpp"
#include "tutor/grading/gradebook.hpp"

namespace tutor {

// Copies the student's sources to the output folder, and stores the outcomes that need no check.
// Returns the exercises that do: those that changed, or with `again` all that were attempted.
std::vector<Exercise> enqueue(const Course& course, const Gradebook& book, const Student& student,
                              bool again);

// Checks the copies, and stores each outcome as soon as it is known.
void grade_queued(const Course& course, const Gradebook& book, const Examiner& examiner,
                  const Student& student, const std::vector<Exercise>& exercises);

}  // namespace tutor
