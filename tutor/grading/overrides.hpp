// Marks that an instructor sets by hand, in a file that grading reads and never rewrites.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tutor/grading/rubric.hpp"
#include "tutor/grading/students.hpp"

namespace tutor {

struct Override {
  double points = 0;
  std::string reason;
};

// By the student's name and the exercise's.
using Overrides = std::map<std::pair<std::string, std::string>, Override>;

// Fails with the line, for a row that cannot be meant as it stands.
Overrides read_overrides(const fs::path& file, const Course& course,
                         const std::vector<Student>& students,
                         const std::vector<ExerciseRubric>& rubrics);

// The file before anyone has added a row.
std::string empty_overrides();

}  // namespace tutor
