// The files of a copy of the course that has only some of its exercises.
#pragma once

#include <vector>

#include "tutor/course/course.hpp"
#include "tutor/submissions/archive.hpp"

namespace tutor {

// What builds the tutor for these exercises: no solution, lesson or test, and no other spec.
FileTree tutor_tree(const Course& course, const std::vector<Exercise>& exercises);

// Adds a file, or what a folder holds, if the course has it. Links and hidden files stay out.
void add_from_course(const Course& course, const fs::path& relative, FileTree& tree);

// From tutor/handout/templates.
std::string read_template(const Course& course, const std::string& name);

}  // namespace tutor
