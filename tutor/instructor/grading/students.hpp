// Everyone who gets a row: those who handed something in, and the rest of the roster.
#pragma once

#include <string>
#include <vector>

#include "tutor/instructor/grading/roster.hpp"

namespace tutor {

struct Student {
  std::string name;                      // The submission's, or else the roster's. Unique.
  std::optional<Submission> submission;  // Their own, or their group's.
  std::optional<Person> person;
  std::string flag;     // About who this is. It keeps the mark from the platform.
  std::string notice;   // Worth a look, though the mark stands.
  std::string missing;  // Why it is not sure that they handed in nothing.

  std::string id() const { return person ? person->id : ""; }
  std::string roster_name() const { return person ? person->name : ""; }
};

// Adds a download's submissions to those of earlier ones. The same student's become one.
void add_submissions(std::vector<Submission>& known, const std::vector<Submission>& later,
                     const Roster& roster);

// Whose a submission is, by the instructor's word: a name or an ID on the roster.
using Owners = std::multimap<std::string, std::string>;

// By name. `strays` are the files that belong to nobody.
std::vector<Student> list_students(const std::vector<Submission>& submissions, const Roster& roster,
                                   const std::vector<std::string>& strays = {},
                                   const Owners& owners = {});

// One student by name or ID, exactly or else ignoring case, accents and punctuation, or else all of
// a group. Throws common::UsageError.
std::vector<const Student*> find_students(const std::vector<Student>& students,
                                          const std::string& wanted);

}  // namespace tutor
