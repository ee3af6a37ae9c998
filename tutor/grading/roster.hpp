// The class list, as a spreadsheet or a learning platform saves it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tutor/submissions/download.hpp"

namespace tutor {

struct Person {
  std::string name, id;
  std::vector<std::string> numbers;  // Every ID in the row, to tell namesakes apart.
  std::string doubt;                 // Why the row may have been misread.
};

class Roster {
 public:
  Roster() = default;
  // Finds the columns by their headings.
  explicit Roster(const fs::path& file);

  const std::vector<Person>& people() const { return people_; }
  // The position of the one person whose name, ID, user name or e-mail address the submission has.
  std::optional<size_t> find(const Submission& submission) const;

 private:
  std::vector<Person> people_;
  std::multimap<std::string, size_t> by_key_;
};

}  // namespace tutor
