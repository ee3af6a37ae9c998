// Moodle's assignments: the names in a download, the grading worksheet and feedback files.
#pragma once

#include "common/io/table.hpp"
#include "tutor/instructor/submissions/download.hpp"

namespace tutor {

// "Ada Lovelace_12345_assignsubmission_file_", and a file's name may follow. The name may be a
// group's, with the group's number, or "Participant" under blind marking.
std::optional<Owner> moodle_owner(const std::string& entry);

// A grading worksheet has its headings in the teacher's language, but its columns in one order.
// Returns them with the English name for each that we use, or nothing if `rows`, which start with
// the headings, are not of that shape.
std::optional<std::vector<std::string>> worksheet_headings(
    const std::vector<common::TableRow>& rows);

// "12" for the identifier "Participant 12" or "Teilnehmer/in12". Empty if it ends in no number.
std::string participant_number(const std::string& identifier);

// What a worksheet's row says of the submission.
struct SubmissionStatus {
  bool is_handed_in = false;
  double minutes_late = 0;
  std::string unread;  // The status, if it may tell of lateness in a language other than English.
  std::string remark;  // For a draft, or what may be one.
};

// For all rows at once, as in another language a draft shows only by differing from the rest.
// `dates` are those of the last change to each submission, or "-".
std::vector<SubmissionStatus> read_statuses(const std::vector<std::string>& statuses,
                                            const std::vector<std::string>& dates);

// The folder in a feedback zip that reaches this participant.
std::string participant_folder(const std::string& number);

}  // namespace tutor
