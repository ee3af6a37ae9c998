// Decides what a grading run is about, from its options and from what earlier runs stored.
#pragma once

#include <vector>

#include "tutor/grading/choices.hpp"
#include "tutor/grading/gradebook.hpp"

namespace tutor {

// The course that this tutor was built from. Throws if that is a hand-out.
Course instructors_course();

// `file`, or else the course's own rubric.txt, or else the default.
Rubric choose_rubric(const Course& course, const fs::path& file);
// The seed is fresh unless it is chosen. The device is left for the caller to fill in.
Terms new_terms(const Choices& choices, const std::vector<ExerciseRubric>& rubrics);

// Reads and checks everything, and writes nothing.
Gradebook open_gradebook(const Course& course, const OutFolder& out, const Choices& choices,
                         const std::vector<Submission>& submissions);

// Stores the terms, the rubric and the roster for later runs. If another shard has just stored its
// own fresh seed, `book` takes that over.
void store_setup(const Course& course, const Choices& choices, Gradebook& book);

}  // namespace tutor
