// Brings the results of releases 1.0 to 1.2, which held findings and no marks, to today's format.
#pragma once

#include "tutor/instructor/grading/gradebook.hpp"

namespace tutor {

// Stores with each result the mark that its release gave. It goes by the folder's rubric.txt and
// run.json, so it comes before either is replaced. It can be interrupted, and run again.
void migrate_results(const Course& course, const OutFolder& out);

}  // namespace tutor
