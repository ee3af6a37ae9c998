// grades.csv, for a spreadsheet or a learning platform's import.
#pragma once

#include <string>

#include "tutor/grading/gradebook.hpp"

namespace tutor {

std::string grades_heading(const Gradebook& book);
// A mark that needs attention is left empty, and so is its total.
std::string grades_row(const Gradebook& book, const Transcript& transcript);

}  // namespace tutor
