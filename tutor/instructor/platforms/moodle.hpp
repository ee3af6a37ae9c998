// Moodle's assignments: the names in a download, the grading worksheet and feedback files.
#pragma once

#include "tutor/instructor/submissions/download.hpp"

namespace tutor {

// "Ada Lovelace_12345_assignsubmission_file_", and a file's name may follow. The name may be a
// group's, with the group's number, or "Participant" under blind marking.
std::optional<Owner> moodle_owner(const std::string& entry);

// "12" for the worksheet's identifier "Participant 12". Empty for anything else.
std::string participant_number(const std::string& identifier);
// Each day begun counts: 3 for the status "Submitted for grading - 2 days 1 hour late".
int days_late_in(const std::string& status);

// The folder in a feedback zip that reaches this participant.
std::string participant_folder(const std::string& number);

}  // namespace tutor
