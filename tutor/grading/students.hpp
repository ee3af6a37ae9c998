// Everyone who gets a row: those who handed something in, and the rest of the roster.
#pragma once

#include <string>
#include <vector>

#include "tutor/grading/roster.hpp"

namespace tutor {

struct Student {
  std::string name;                        // The submission's, or else the roster's. Unique.
  const Submission* submission = nullptr;  // Null if they handed in nothing.
  std::string id, roster_name;
  std::string doubt;  // About who this is.
};

// By name. The result points into `submissions`.
std::vector<Student> list_students(const std::vector<Submission>& submissions,
                                   const Roster& roster);

// By name or ID, exactly or else ignoring case, accents and punctuation. Throws common::UsageError.
const Student& find_student(const std::vector<Student>& students, const std::string& wanted);

}  // namespace tutor
