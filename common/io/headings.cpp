#include "common/io/headings.hpp"

#include <algorithm>
#include <cstdlib>
#include <unordered_set>
#include <utility>

#include "common/io/number_reader.hpp"

namespace common {
namespace {

// With its empty last cells.
size_t width_of(const TableRow& row) {
  return row.starts.size() - 1;
}

size_t leading_empty_cells(const TableRow& row) {
  const auto is_empty = [](const std::string& cell) { return cell.empty(); };
  return std::find_if_not(row.cells.begin(), row.cells.end(), is_empty) - row.cells.begin();
}

// A row of these underlines the headings, or says that there are no units.
bool is_dashes(const std::string& cell) {
  return cell.find_first_not_of("-=") == std::string::npos;
}

// A name, a date or a row's number can be a label. A measurement such as 1.5 is hardly one.
bool can_be_label(std::string cell) {
  std::replace(cell.begin(), cell.end(), ',', '.');
  char* end = nullptr;
  std::strtod(cell.c_str(), &end);
  return cell.empty() || *end != '\0' || is_whole_number(cell);
}

// Without each `mark` that stands before exactly three digits.
std::string without_thousands_marks(std::string_view number, char mark) {
  std::string kept;
  for (size_t i = 0; i < number.size(); ++i) {
    if (number[i] != mark ||
        std::min(number.find_first_not_of("0123456789", i + 1), number.size()) != i + 4) {
      kept += number[i];
    }
  }
  return kept;
}

// Such as 12,5 or 1,5E-03 for the decimal mark ','.
bool is_decimal(std::string_view number, char mark) {
  const size_t at = number.find(mark);
  const std::string_view rest = at == std::string_view::npos ? "0" : number.substr(at + 1);
  return is_whole_number(number.substr(0, at)) && rest.find_first_of("0123456789") == 0 &&
         is_whole_number(rest.substr(0, rest.find_first_of("eE")));
}

bool could_be_one_number(std::string_view line) {
  return is_decimal(without_thousands_marks(line, '.'), ',') ||
         is_decimal(without_thousands_marks(line, ','), '.');
}

}  // namespace

// Of the rows of values. It stops at the first that fails, which in most files is the first of all.
template <typename Test>
bool ValueRows::all_rows(Test holds) const {
  RowSplitter rest = splitter_;
  for (TableRow row = first_; holds(row);) {
    if (!rest.next(row)) {
      return true;
    }
  }
  return false;
}

ValueRows::ValueRows(std::string_view text, char delimiter, std::string path)
    : text_(text),
      delimiter_(delimiter),
      path_(std::move(path)),
      splitter_(text, delimiter, path_, RowSplitter::Comments::also_after_cells) {
  while (splitter_.next(first_) &&
         std::none_of(first_.cells.begin(), first_.cells.end(), is_meant_as_value)) {
    if (!std::all_of(first_.cells.begin(), first_.cells.end(), is_dashes)) {
      headings_ = first_;
    }
    splitter_.forget_empty_cell_line();  // Above a heading, it was a blank row.
  }
  skip_numbered_headings();
  if (headings_.cells.empty() || first_.cells.empty()) {
    return;
  }
  if (delimiter == ',' && width_of(headings_) == 1) {
    require_one_reading_of_commas();
  }
  if (leading_empty_cells(headings_) > leading_empty_cells(first_)) {
    find_labels_under_empty_heading();
  } else {
    find_labels_without_heading();
  }
}

bool ValueRows::next(TableRow& row) {
  if (!first_.cells.empty()) {
    row = std::exchange(first_, {});
  } else if (!splitter_.next(row)) {
    return false;
  }
  if (label_column_) {
    const size_t first_value = *label_column_ + 1;
    if (row.cells.size() <= first_value || row.cells[first_value].empty()) {
      refuse_line(path_, row.line, "cell " + std::to_string(first_value + 1) + " is empty");
    }
    row.cells[*label_column_].clear();
  }
  return true;
}

bool ValueRows::is_quoted(const TableRow& row, size_t column) const {
  const size_t start = text_.find_first_not_of(" \t", row.starts[column]);
  return start != std::string_view::npos && text_[start] == '"';
}

// pandas numbers both the columns and the rows of a bare array from 0.
void ValueRows::skip_numbered_headings() {
  const auto is_numbered = [&](const TableRow& row) {
    for (size_t i = 1; i < row.cells.size(); ++i) {
      if (row.cells[i] != std::to_string(i - 1)) {
        return false;
      }
    }
    return leading_empty_cells(row) == 1;
  };
  int rows = 0;
  const auto fits = [&](const TableRow& row) {
    return row.line == first_.line ? is_numbered(row) : row.cells[0] == std::to_string(rows++);
  };
  if (!first_.cells.empty() && all_rows(fits) && rows > 0) {
    headings_ = first_;
    splitter_.next(first_);
  }
}

// A spreadsheet with decimal commas saves a lone column without quotes or semicolons.
void ValueRows::require_one_reading_of_commas() const {
  std::string example;
  int line = 0;
  const bool could_be_one_column = all_rows([&](const TableRow& row) {
    std::string_view typed = text_.substr(row.starts[0], row.starts.back() - row.starts[0] - 1);
    typed = typed.substr(0, typed.find_last_not_of(" \t") + 1);
    typed.remove_prefix(std::min(typed.find_first_not_of(" \t"), typed.size()));
    if (line == 0 && row.cells.size() > 1) {
      example = typed.substr(0, 40);
      line = row.line;
    }
    return row.cells.size() == 1 || could_be_one_number(typed);
  });
  if (could_be_one_column && line != 0) {
    refuse_line(path_, line,
                "\"" + example +
                    "\" stands under one heading, so it could be one number or several. Write "
                    "each number without a comma, as in 1.5, or give each column a heading");
  }
}

// As pandas' to_csv and R's write.csv save a table.
void ValueRows::find_labels_under_empty_heading() {
  // Headings that do not end where the rows do are a title.
  if (headings_.cells.size() < first_.cells.size() || headings_.cells.size() > width_of(first_)) {
    return;
  }
  const size_t column = leading_empty_cells(first_);
  const auto has_label = [&](const TableRow& row) {
    return row.cells.size() <= column || can_be_label(row.cells[column]);
  };
  if (headings_.cells[column + 1].empty() || !all_rows(has_label)) {
    refuse_line(path_, headings_.line,
                "column " + std::to_string(column + 1) +
                    " has no heading, so it could hold row labels or values. Remove it, or give "
                    "it a heading");
  }
  label_column_ = column;
}

// As R's write.table does. A title may have one word fewer than there are columns, too.
void ValueRows::find_labels_without_heading() {
  const bool is_one_short = headings_.cells.size() + 1 == first_.cells.size() &&
                            (delimiter_ == ' ' || width_of(headings_) < width_of(first_));
  if (!is_one_short || leading_empty_cells(first_) > 0) {
    return;
  }
  const auto has_quoted_label = [&](const TableRow& row) {
    return is_quoted(row, 0) && can_be_label(row.cells[0]) && !is_quoted(row, 1);
  };
  const auto has_name = [](const TableRow& row) { return !is_meant_as_value(row.cells[0]); };
  if ((is_quoted(headings_, 0) && all_rows(has_quoted_label)) || all_rows(has_name)) {
    label_column_ = 0;
    return;
  }
  std::unordered_set<std::string> numbers;
  const auto has_row_number = [&](const TableRow& row) {
    const std::string& cell = row.cells[0];
    return is_whole_number(cell) && cell[0] != '-' && numbers.insert(cell).second;
  };
  if (headings_.line + 1 == first_.line && all_rows(has_row_number)) {
    refuse_line(path_, headings_.line,
                "there is one heading fewer than there are columns, so column 1 could hold row "
                "numbers or values. Remove the column, or put a # before this line to keep it");
  }
}

}  // namespace common
