// The roster again, with the marks in it, for the platform that it came from.
#pragma once

#include "tutor/instructor/grading/roster.hpp"

namespace tutor {

class UploadSheet {
 public:
  // `column` is a heading or its start, and may be empty where the roster settles it. Throws
  // common::UsageError if no one column is meant, or it does not take points.
  UploadSheet(const Roster& roster, const std::string& column);

  // What the roster has in the place of this person's mark.
  std::string given(const Person& person) const;
  // Whether that is this mark, as the platform would show it.
  bool shows(const Person& person, double scaled_points) const;
  // On the scale that the roster gives, if it gives one.
  double scaled(const Person& person, double points, double max) const;
  void set_mark(const Person& person, double scaled_points);
  // Every other cell is as it was, but Canvas gets no column that would change anything else.
  std::string bytes() const;

 private:
  size_t column_for(const Person& person) const;
  std::vector<std::string> points_possible() const;
  // As the roster writes it. Empty if it has none.
  std::string maximum_for(const Person& person) const;

  const Roster& roster_;
  std::string heading_;  // Empty if the marks get a new last column.
  std::map<size_t, std::pair<size_t, std::string>> edits_;  // By row: the column, and its new text.
  std::vector<size_t> dropped_;
};

}  // namespace tutor
