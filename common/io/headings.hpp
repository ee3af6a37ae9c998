// What stands around the numbers of a text table: headings above them, and row labels beside them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/io/table.hpp"

namespace common {

// The rows below the headings. The text must outlive this object.
class ValueRows {
 public:
  // Fails if the headings leave it open how many columns of values there are.
  ValueRows(std::string_view text, char delimiter, std::string path);

  // As RowSplitter's, but a row's label is made an empty cell.
  bool next(TableRow& row);
  int empty_cell_line() const { return splitter_.empty_cell_line(); }

 private:
  template <typename Test>
  bool all_rows(Test holds) const;
  bool is_quoted(const TableRow& row, size_t column) const;
  void skip_numbered_headings();
  void require_one_reading_of_commas() const;
  void find_labels_under_empty_heading();
  void find_labels_without_heading();

  std::string_view text_;
  char delimiter_;
  std::string path_;
  RowSplitter splitter_;
  TableRow headings_;  // The last row of them.
  TableRow first_;     // Read ahead, and empty once it has been handed on.
  std::optional<size_t> label_column_;
};

}  // namespace common
