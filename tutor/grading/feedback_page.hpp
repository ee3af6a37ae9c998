// What one student is told about their marks.
#pragma once

#include <string>

#include "tutor/grading/gradebook.hpp"

namespace tutor {

// One file that holds everything it shows, and nothing about anyone else.
std::string feedback_page(const Gradebook& book, const Transcript& transcript);

}  // namespace tutor
