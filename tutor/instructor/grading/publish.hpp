// Writes what people read: grades.csv, the pages, and the files for the platform.
#pragma once

#include <string>
#include <vector>

#include "tutor/instructor/grading/gradebook.hpp"

namespace tutor {

// One file that holds everything it shows, and nothing about anyone else.
std::string feedback_page(const Gradebook& book, const Transcript& transcript);

std::string grades_heading(const Gradebook& book);
// A mark that needs attention is left empty, and so is its total.
std::string grades_row(const Gradebook& book, const Transcript& transcript);

struct Published {
  std::vector<std::string> attention;
  std::string no_upload;  // Why there is no upload.csv, though there is a roster.
};

Published publish(const Course& course, const Gradebook& book);

}  // namespace tutor
