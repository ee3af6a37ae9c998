// Brings the stored outcomes up to date with what was handed in.
#pragma once

#include <vector>

#include "tutor/instructor/grading/examiner.hpp"
#include "tutor/instructor/grading/gradebook.hpp"

namespace tutor {

// Which results are made again, besides those whose work or terms have changed.
enum class Redo { none, of_other_builds, all };

// Lays the submission's sources over those that earlier runs copied to the output folder, and
// stores the outcomes that need no check. Returns the exercises that do.
std::vector<Exercise> enqueue(const Course& course, const Gradebook& book,
                              const Submission& submission, Redo redo = Redo::none);

// Checks the copies, and stores each outcome as soon as it is known.
void grade_queued(const Course& course, const Gradebook& book, const Examiner& examiner,
                  const Submission& submission, const std::vector<Exercise>& exercises);

// Changes with the student's own files in that folder.
std::string version_in(const Course& course, const Exercise& exercise, const fs::path& folder);
// A result stands for as long as this is the same.
std::string key_for(const Course& course, const Terms& terms, const ExerciseRubric& rubric,
                    const std::string& version);

// Notes which work each new override is about, as far as that is stored by now.
void note_overridden_work(const Course& course, Gradebook& book);

}  // namespace tutor
