// The class list, as a spreadsheet or a learning platform saves it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/io/table.hpp"
#include "tutor/instructor/platforms/moodle_worksheet.hpp"
#include "tutor/instructor/submissions/download.hpp"

namespace tutor {

struct Person {
  std::string name, id;
  std::vector<std::string> numbers;  // Every ID in the row, to tell namesakes apart.
  std::string flag;                  // Why the row may have been misread.
  std::string platform_id;           // Only Moodle's worksheet and Canvas's export have it.
  std::string group;
  SubmissionStatus status;
  size_t row = 0, heading = 0;  // Positions in Roster::rows().
};

// Whom a submission is from.
struct Match {
  std::optional<size_t> person;  // Positions in Roster::people().
  std::vector<size_t> group;     // All who share it, unless they have a submission of their own.
  bool names_differ = false;     // It was matched by its number alone.
  bool numbers_differ = false;   // It was matched by its name alone.
};

class Roster {
 public:
  Roster() = default;
  // Finds the columns by their headings.
  explicit Roster(const fs::path& file);

  const std::vector<Person>& people() const { return people_; }
  // By a group's name, then by the platform's number, then by a name, ID, user name or address.
  Match find(const Submission& submission) const;

  Known knows(const Owner& owner) const;

  bool is_moodles() const { return is_moodles_; }
  // Whether it is the worksheet of an assignment that groups hand in.
  bool is_moodles_for_groups() const { return is_moodles_ && !by_group_.empty(); }
  // Those above this person's row. Moodle's are in English, whatever the file has.
  const std::vector<std::string>& headings(const Person& person) const {
    return worksheet_headings_ ? *worksheet_headings_ : rows_[person.heading].cells;
  }

  // The file, for writing it again with marks in it.
  const std::string& bytes() const { return bytes_; }
  const std::string& text() const { return text_; }
  const std::vector<common::TableRow>& rows() const { return rows_; }
  char delimiter() const { return delimiter_; }

 private:
  void read_people(const fs::path& file, common::RowSplitter::Comments comments);
  std::vector<size_t> members_of(const std::string& group) const;
  std::optional<size_t> named(const std::string& key, const std::string& number) const;

  std::string bytes_, text_;
  char delimiter_ = ',';
  std::vector<common::TableRow> rows_;
  std::optional<std::vector<std::string>> worksheet_headings_;
  bool is_moodles_ = false;
  std::vector<Person> people_;
  std::map<std::string, std::vector<size_t>> by_key_, by_group_, by_platform_id_;
};

}  // namespace tutor
