// Rows and cells of a text table (CSV and its relatives), as people and spreadsheets save it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace common {

struct TableRow {
  int line = 0;                    // Where the row starts, counting from 1.
  std::vector<std::string> cells;  // Without their quotes and the spaces around them.
  // Where each cell starts in the splitter's text, empty last ones too, and one place after the
  // end.
  std::vector<size_t> starts;
};

// The rows of a file with semicolons, tabs or commas between its cells. Blank rows and # comments
// are left out, and so are a row's empty last cells: rows may differ in length.
std::vector<TableRow> read_table(const std::string& path);

// Whichever of ';', '\t' and ',' stands outside quotes on the most lines, preferred in that
// order. `fallback` if there is none.
char detect_delimiter(std::string_view text, char fallback);

// The same for a whole file's text, which may name its delimiter in a first line such as "sep=;".
char delimiter_of(std::string_view text);

// One row at a time, from text with LF line ends. The text must outlive the splitter.
class RowSplitter {
 public:
  enum class Comments { whole_lines, also_after_cells, none };

  // The delimiter ' ' means any run of spaces and tabs. `path` is for messages.
  RowSplitter(std::string_view text, char delimiter, std::string path,
              Comments comments = Comments::whole_lines);

  // Returns false after the last row. Fails on a quote that is never closed.
  bool next(TableRow& row);
  // The first line so far that held only "", and was passed over as blank. 0 if none did.
  int empty_cell_line() const { return empty_cell_line_; }
  void forget_empty_cell_line() { empty_cell_line_ = 0; }

 private:
  void skip_padding();
  bool at_comment_line() const;
  bool at_row_end() const;
  bool at_cell_end() const;
  void read_quoted(std::string& cell);
  std::string read_cell();

  std::string_view text_, rest_;
  char delimiter_;
  std::string path_;
  Comments comments_;
  int line_ = 1;
  int empty_cell_line_ = 0;
};

// Fails with "PATH: line N: the cause".
[[noreturn]] void refuse_line(const std::string& path, int line, const std::string& cause);

}  // namespace common
