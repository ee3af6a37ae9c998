// What an instructor decides by hand, in a file that grading reads and never rewrites.
#pragma once

#include <string>
#include <vector>

#include "tutor/instructor/grading/students.hpp"
#include "tutor/judging/rubric.hpp"

namespace tutor {

// A row of the file.
struct Override {
  enum class Action {
    set,      // "8"
    adjust,   // "add 1", "deduct 0.5"
    comment,  // ""
    extend,   // "extend 2": so many days of lateness are excused.
    late,     // "late 2": so many days late, whatever the platform says.
    ignore,   // "ignore": the submission or stray file is not this class's.
    assign,   // "is s123": whose the submission is.
  };

  int line = 0;
  std::string student;   // As typed, and after resolve_overrides a Student's name.
  std::string exercise;  // Empty for the whole submission.
  Action action = Action::comment;
  double amount = 0;
  std::string owner;  // For `assign`.
  std::string reason;
  bool names_group = false;  // As opposed to one of its members.

  // Changes with any edit of the row.
  std::string fingerprint() const;
  // Whether it rests on the work that the instructor saw.
  bool judges_work() const;
};

// Both fail with the line, for a row that cannot take effect as it stands.
std::vector<Override> read_overrides(const fs::path& file);
// Gives a row for each member of a group, and none for `ignore` and `assign`.
std::vector<Override> resolve_overrides(const std::vector<Override>& rows, const fs::path& file,
                                        const Course& course, const std::vector<Student>& students,
                                        const std::vector<ExerciseRubric>& rubrics);

// The file before anyone has added a row.
std::string empty_overrides();

}  // namespace tutor
