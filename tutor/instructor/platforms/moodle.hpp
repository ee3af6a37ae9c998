// Moodle's assignments: the names in a download, and in a zip of feedback files.
#pragma once

#include "tutor/instructor/submissions/download.hpp"

namespace tutor {

// "Ada Lovelace_12345_assignsubmission_file_", and a file's name may follow. The name may be a
// group's, with the group's number, or "Participant" under blind marking.
std::optional<Owner> moodle_owner(const std::string& entry);

// The folder in a feedback zip that reaches this participant.
std::string participant_folder(const std::string& number);

}  // namespace tutor
