// Writes what people read: grades.csv, the pages, and the files for the platform.
#pragma once

#include <string>
#include <vector>

#include "tutor/instructor/grading/gradebook.hpp"

namespace tutor {

// One file that holds everything it shows, and nothing about anyone else.
std::string feedback_page(const Gradebook& book, const Transcript& transcript);
// The same for all who share a submission. It has nothing that is about just some of them.
std::string group_page(const Gradebook& book, const std::vector<const Student*>& members);

std::string grades_heading(const Gradebook& book);
// A mark that needs attention is left empty, and so is its total.
std::string grades_row(const Gradebook& book, const Transcript& transcript);

// The marks of an earlier grades.csv, to tell what a run has changed.
class EarlierMarks {
 public:
  explicit EarlierMarks(const fs::path& grades);

  // Such as "Ada Lovelace: mirror: 5 -> 8". None for a student who is new.
  std::vector<std::string> changes_in(const Transcript& transcript) const;

 private:
  std::map<std::pair<std::string, std::string>, std::string> cells_;  // By student and heading.
};

struct Published {
  std::vector<std::string> attention;
  std::string no_upload;             // Why there is no upload.csv, though there is a roster.
  bool roster_may_be_stale = false;  // It has made an upload.csv with other marks before.
  std::vector<std::string> changes;
  size_t from_other_builds = 0;  // Marks that stand as another version gave them.
};

Published publish(const Course& course, Gradebook& book);

}  // namespace tutor
