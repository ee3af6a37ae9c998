// Writes what people read: grades.csv, the feedback pages and the class page.
#pragma once

#include <string>
#include <vector>

#include "tutor/grading/gradebook.hpp"

namespace tutor {

// `strays` are the files in the download that belong to nobody. Returns what needs attention.
std::vector<std::string> publish(const Gradebook& book, const std::vector<std::string>& strays);

}  // namespace tutor
