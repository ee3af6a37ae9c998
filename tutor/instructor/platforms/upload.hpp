// The roster again, with the marks in it, for the platform that it came from.
#pragma once

#include "tutor/instructor/grading/roster.hpp"

namespace tutor {

class UploadSheet {
 public:
  // `column` is a heading or its start, and may be empty where the roster settles it. Throws
  // common::UsageError if no one column is meant, or it does not take points.
  UploadSheet(const Roster& roster, const std::string& column);

  // On the scale that the roster gives, if it gives one.
  void set_mark(const Person& person, double points, double max);
  // Every other cell is as it was.
  std::string bytes() const;

 private:
  std::optional<double> scale_for(const Person& person) const;
  void set_cell(const common::TableRow& row, size_t column, const std::string& text);

  const Roster& roster_;
  std::string heading_;  // Empty if the marks get a new last column.
  std::map<size_t, std::pair<size_t, std::string>> edits_;  // By start: the end, and the new text.
};

}  // namespace tutor
