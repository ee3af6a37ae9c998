// Brings the stored outcomes up to date with what was handed in.
#pragma once

#include <vector>

#include "tutor/instructor/grading/examiner.hpp"
#include "tutor/instructor/grading/gradebook.hpp"

namespace tutor {

// Lays the submission's sources over those that earlier runs copied to the output folder, and
// stores the outcomes that need no check. Returns the exercises that do: those that changed, or
// with `again` all that were attempted.
std::vector<Exercise> enqueue(const Course& course, const Gradebook& book,
                              const Submission& submission, bool again);

// Checks the copies, and stores each outcome as soon as it is known.
void grade_queued(const Course& course, const Gradebook& book, const Examiner& examiner,
                  const Submission& submission, const std::vector<Exercise>& exercises);

// Notes which work each new override is about, as far as that is stored by now.
void note_overridden_work(const Course& course, Gradebook& book);

}  // namespace tutor
