// Canvas's assignments: the names in a download, and the gradebook's export.
#pragma once

#include "tutor/instructor/submissions/download.hpp"

namespace tutor {

// "lovelaceada_LATE_12345_678901_rotate-1.cl": LATE is optional, and -1 marks a second upload.
// "anon_TOKEN" may stand for the name and the user's number, and "link.html" for the rest.
std::optional<Owner> canvas_owner(const std::string& entry);

// The account that lets a teacher see a course as a student does.
bool is_test_student(const std::string& name);

// Both take a row's cells.
bool is_canvas_heading(const std::vector<std::string>& cells);
bool is_points_possible(const std::vector<std::string>& cells);
// "Week 1 (4711)", unlike the columns that Canvas works out itself.
bool is_assignment_heading(const std::string& heading);

}  // namespace tutor
