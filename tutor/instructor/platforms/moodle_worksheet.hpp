// Moodle's grading worksheet, in whichever language the teacher uses.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/io/table.hpp"

namespace tutor {

// Its headings, with the English name for each that we use. Nothing if `rows`, which start with the
// headings, do not have its columns in its order.
std::optional<std::vector<std::string>> worksheet_headings(
    const std::vector<common::TableRow>& rows);

// "12" for the identifier "Participant 12" or "Teilnehmer/in12". Empty if it ends in no number.
std::string participant_number(const std::string& identifier);
// The word before that number, which is the student's name under blind marking.
std::string participant_word(const std::string& identifier);

// The cells of a row that tell of the submission.
struct StatusCells {
  std::string status, submitted_at, can_be_changed;
};

struct SubmissionStatus {
  bool is_handed_in = false;
  bool is_awaited = false;  // Nothing is handed in yet, and an extension has not run out.
  bool is_locked = false;   // Moodle would skip the mark.
  double minutes_late = 0;
  std::string unread;  // The status, if it may tell of lateness in a language other than English.
  std::vector<std::string> remarks;  // For a draft, or for what may be a draft or a lock.
};

// For all rows at once, as in another language a draft shows only by differing from the rest.
std::vector<SubmissionStatus> read_statuses(const std::vector<StatusCells>& rows);

}  // namespace tutor
