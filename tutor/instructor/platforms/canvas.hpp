// Canvas's assignments: the names in a download, and the gradebook's export.
#pragma once

#include "tutor/instructor/submissions/download.hpp"

namespace tutor {

// "lovelaceada_LATE_12345_678901_rotate-1.cl": LATE is optional, and -1 marks a second upload.
// "anon_TOKEN" may stand for the name and the user's number, and "link.html" for the rest.
// A group's name may end in a number, and a file's may start with one, so `familiarity` decides.
std::optional<Owner> canvas_owner(const std::string& entry, const Familiarity& familiarity = {});

// The account that lets a teacher see a course as a student does.
bool is_test_student(const std::string& name);

// Both take a row's cells.
bool is_canvas_heading(const std::vector<std::string>& cells);
bool is_points_possible(const std::vector<std::string>& cells);
// The columns of an export that its import would take for other marks or notes than `kept`.
std::vector<size_t> other_columns(const std::vector<std::string>& headings,
                                  const std::vector<std::string>& points_possible, size_t kept);
// "Week 1 (4711)", unlike the columns that Canvas works out itself.
bool is_assignment_heading(const std::string& heading);

}  // namespace tutor
