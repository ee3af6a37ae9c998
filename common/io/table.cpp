#include "common/io/table.hpp"

#include <algorithm>
#include <array>

#include "common/io/file.hpp"

namespace common {
namespace {

bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

// A spreadsheet's error value, such as #N/A or #DIV/0! in any language, is a cell: taken for a
// comment, it would make its row vanish.
bool starts_comment(std::string_view text) {
  if (!starts_with(text, "#")) {
    return false;
  }
  const std::string_view name =
      text.substr(0, text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0", 1));
  const std::string_view next = text.substr(name.size(), 1);
  return !starts_with(name, "#N/") && name != "#NV" &&
         (name == "#" || (next != "!" && next != "?"));
}

// The line without its comment, its quoted text, and the tabs that only indent or pad.
std::string structure_of(std::string_view line, bool& in_quotes) {
  std::string kept;
  char previous = in_quotes ? '"' : ',';  // The last character that is not blank.
  bool after_tab = false;
  for (size_t i = 0; i < line.size(); ++i) {
    const char letter = line[i];
    const bool starts_cell = previous == ',' || previous == ';' || after_tab;
    if (in_quotes) {
      in_quotes = letter != '"';
    } else if (letter == ' ' || letter == '\t') {
      after_tab = after_tab || letter == '\t';
    } else if (starts_comment(line.substr(i)) && (i == 0 || starts_cell || line[i - 1] == ' ')) {
      break;
    } else {
      if (after_tab && previous != ',' && letter != ',') {
        kept += '\t';
      }
      kept += letter;
      in_quotes = letter == '"' && (starts_cell || previous == '"');
      previous = letter;
      after_tab = false;
    }
  }
  return kept;
}

// Excel's way: a first line such as "sep=;".
bool names_delimiter(std::string_view text) {
  return starts_with(text, "sep=") && text.find('\n') == 5;
}

}  // namespace

std::vector<TableRow> read_table(const std::string& path) {
  const std::string text = read_text(path);
  RowSplitter splitter(std::string_view(text).substr(names_delimiter(text) ? 5 : 0),
                       delimiter_of(text), path);
  std::vector<TableRow> rows;
  for (TableRow row; splitter.next(row);) {
    rows.push_back(row);
  }
  return rows;
}

char delimiter_of(std::string_view text) {
  return names_delimiter(text) ? text[4] : detect_delimiter(text, ',');
}

char detect_delimiter(std::string_view text, char fallback) {
  constexpr std::string_view candidates = ";\t,";
  std::array<size_t, candidates.size()> lines_with{};
  bool in_quotes = false;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find('\n', start), text.size());
    const std::string line = structure_of(text.substr(start, end - start), in_quotes);
    for (size_t i = 0; i < candidates.size(); ++i) {
      lines_with[i] += line.find(candidates[i]) != std::string::npos ? 1 : 0;
    }
    start = end + 1;
  }
  const auto most = std::max_element(lines_with.begin(), lines_with.end());
  return *most == 0 ? fallback : candidates[most - lines_with.begin()];
}

RowSplitter::RowSplitter(std::string_view text, char delimiter, std::string path, Comments comments)
    : text_(text),
      rest_(text),
      delimiter_(delimiter),
      path_(std::move(path)),
      comments_(comments) {}

bool RowSplitter::next(TableRow& row) {
  row.cells.clear();
  while (row.cells.empty() && !rest_.empty()) {
    row.line = line_;
    row.starts = {text_.size() - rest_.size()};
    skip_padding();
    const bool quoted = starts_with(rest_, "\"");
    for (bool more = !at_comment_line(); more; rest_.remove_prefix(more ? 1 : 0)) {
      row.cells.push_back(read_cell());
      row.starts.push_back(text_.size() - rest_.size() + 1);
      more = !at_row_end();
    }
    if (quoted && row.cells.size() == 1 && row.cells[0].empty() && empty_cell_line_ == 0) {
      empty_cell_line_ = line_;
    }
    rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size() - 1) + 1);
    ++line_;
    while (!row.cells.empty() && row.cells.back().empty()) {
      row.cells.pop_back();
    }
  }
  return !row.cells.empty();
}

void RowSplitter::skip_padding() {
  const char* padding = delimiter_ == '\t' ? " " : " \t";
  rest_.remove_prefix(std::min(rest_.find_first_not_of(padding), rest_.size()));
}

// In a table of names, a # that is a cell by itself heads a column of row numbers.
bool RowSplitter::at_comment_line() const {
  if (comments_ == Comments::none || !starts_comment(rest_)) {
    return false;
  }
  const std::string_view line = rest_.substr(0, rest_.find('\n'));
  const std::string lone_mark = {'#', delimiter_};
  const bool is_heading = comments_ == Comments::whole_lines && delimiter_ != ' ' &&
                          starts_with(line, lone_mark) && line.find_first_not_of(lone_mark) == 2;
  return !is_heading;
}

bool RowSplitter::at_row_end() const {
  return rest_.empty() || rest_[0] == '\n' ||
         (rest_[0] == '#' && comments_ == Comments::also_after_cells && starts_comment(rest_));
}

bool RowSplitter::at_cell_end() const {
  return at_row_end() || rest_[0] == delimiter_ || (delimiter_ == ' ' && rest_[0] == '\t');
}

void RowSplitter::read_quoted(std::string& cell) {
  const int first_line = line_;
  while (true) {
    const size_t end = rest_.find('"', 1);
    if (end == std::string_view::npos) {
      refuse_line(path_, first_line, "a quote is opened and never closed");
    }
    const std::string_view part = rest_.substr(1, end - 1);
    cell += part;
    line_ += static_cast<int>(std::count(part.begin(), part.end(), '\n'));
    rest_.remove_prefix(end + 1);
    if (!starts_with(rest_, "\"")) {
      return;
    }
    cell += '"';  // Two quotes in a row stand for one.
  }
}

std::string RowSplitter::read_cell() {
  std::string cell;
  skip_padding();
  const bool quoted = starts_with(rest_, "\"");
  if (quoted) {
    read_quoted(cell);
  }
  // The # in 1.#INF, which older Windows programs print, starts no comment.
  for (; !at_cell_end() || (starts_with(rest_, "#") && !cell.empty() && cell.back() == '.');
       rest_.remove_prefix(1)) {
    // Otherwise "1"2 would be read as 12.
    if (quoted && rest_[0] != ' ' && rest_[0] != '\t') {
      refuse_line(path_, line_, "a cell goes on after its closing quote");
    }
    cell += rest_[0];
  }
  cell.erase(cell.find_last_not_of(" \t") + 1);
  cell.erase(0, cell.find_first_not_of(" \t"));
  return cell;
}

void refuse_line(const std::string& path, int line, const std::string& cause) {
  refuse(path, "line " + std::to_string(line) + ": " + cause);
}

}  // namespace common
