#include "common/io/number_reader.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "common/io/encoding.hpp"

namespace common {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr size_t none = std::string_view::npos;

bool is_letter(unsigned char byte) {
  // In UTF-8, 0xc2, 0xe2 and 0xef start currency signs, dashes and other symbols.
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
         (byte > 0xc2 && byte != 0xe2 && byte != 0xef);
}

// Also finds the full-width digits that an East Asian keyboard types.
size_t find_digit(std::string_view cell) {
  for (size_t i = 0; i < cell.size(); ++i) {
    const std::string_view wide = cell.substr(i, 3);
    if (digits.find(cell[i]) != none || (wide >= "\uff10" && wide <= "\uff19")) {
      return i;
    }
  }
  return none;
}

std::string_view without_sign(std::string_view cell) {
  return cell.substr(cell.find_first_of("+-") == 0 ? 1 : 0);
}

// Whether the cell starts like "12,345" does, for the mark ','.
bool could_group_thousands(std::string_view cell, char mark) {
  cell = without_sign(cell);
  const size_t position = cell.find_first_not_of(digits);
  return position >= 1 && position <= 3 && cell[0] != '0' && cell[position] == mark &&
         cell.find_first_of("eE") == none &&
         std::min(cell.find_first_not_of(digits, position + 1), cell.size()) == position + 4;
}

// Whether the two cells are more likely "1,05" or "1,000", cut in two at the comma.
bool look_like_one_number(std::string_view left, std::string_view right) {
  left = without_sign(left);
  const auto zero_padded = [](std::string_view cell) {
    return cell.size() > 1 && cell[0] == '0' && digits.find(cell[1]) != none;
  };
  return zero_padded(right) && !zero_padded(left) && left.find_first_not_of(digits) == none;
}

// Short and free of control characters, to be shown in a message.
std::string excerpt(std::string cell) {
  size_t length = 40;
  while (length < cell.size() && (cell[length] & 0xc0) == 0x80) {
    ++length;  // Never cuts a UTF-8 character in two.
  }
  if (length < cell.size()) {
    cell.replace(length, none, "...");
  }
  std::replace_if(
      cell.begin(), cell.end(), [](unsigned char byte) { return byte < ' '; }, '?');
  return '"' + cell + '"';
}

}  // namespace

bool is_meant_as_value(std::string_view cell) {
  if (const size_t digit = find_digit(cell); digit != none) {
    return cell[0] == '#' || std::none_of(cell.begin(), cell.begin() + digit, is_letter);
  }
  constexpr std::string_view words[] = {"nan", "inf", "infinity", "na", "n/a", "null", "none"};
  const std::string word = lower_case(std::string(without_sign(cell)));
  return cell.substr(0, 1) == "#" || std::count(std::begin(words), std::end(words), word) > 0;
}

bool is_whole_number(std::string_view cell) {
  cell = without_sign(cell);
  return !cell.empty() && cell.find_first_not_of(digits) == none;
}

std::string whole_number_problem(const std::string& number) {
  constexpr size_t safe_digits = 7;
  if (number.size() <= safe_digits || !is_whole_number(number)) {
    return "";
  }
  // Compared as text, because no integer type holds all that a float can.
  char kept[48];
  std::snprintf(kept, sizeof(kept), "%.0f", std::strtof(number.c_str(), nullptr));
  const size_t first_digit = std::min(number.find_first_not_of("+-0"), number.size() - 1);
  if (without_sign(kept) == number.substr(first_digit)) {
    return "";
  }
  return std::string("would become ") + kept +
         ", as float32 holds every whole number only up to 16777216";
}

void NumberReader::append(const TableRow& row, std::vector<float>& values) {
  line_ = row.line;
  const std::vector<std::string>& cells = row.cells;
  // A table need not start in a spreadsheet's first column, but every row must start in the same.
  size_t margin = 0;
  while (cells[margin].empty()) {
    ++margin;
  }
  margin_ = margin_ == none ? margin : margin_;
  if (margin < margin_) {
    refuse_line(path_, line_,
                "this row starts with a value, but the first has an empty cell there. If that row "
                "holds headings, start each with a letter");
  }
  for (size_t i = margin_; i < cells.size(); ++i) {
    if (cells[i].empty()) {
      refuse_line(path_, line_, "cell " + std::to_string(i + 1) + " is empty");
    }
    if (delimiter_ == ',' && i > margin_ && look_like_one_number(cells[i - 1], cells[i])) {
      fail(cells[i - 1] + "," + cells[i],
           "could be one number or two. Write it with a decimal point, "
           "or drop the leading zero");
    }
    column_ = i;
    append_words(cells[i], values);
  }
}

void NumberReader::finish() const {
  if (!mark_is_settled_ && ambiguous_line_ != 0) {
    refuse_line(path_, ambiguous_line_,
                std::string(decimal_mark_ == ',' ? "the comma in " : "the point in ") +
                    excerpt(ambiguous_cell_) + " could mark decimals or thousands. Remove it, " +
                    "or add a fourth decimal place");
  }
}

// People mix spaces with tabs. Between commas or semicolons, a space within a cell is a mistake.
void NumberReader::append_words(const std::string& cell, std::vector<float>& values) {
  if (delimiter_ != '\t' || cell.find(' ') == none) {
    values.push_back(read(cell));
    return;
  }
  if (could_group_thousands(cell, ' ')) {
    fail(cell, "could be one number or several. Remove the space, or make it a tab");
  }
  for (size_t start = 0; start != none;) {
    const size_t end = cell.find(' ', start);
    values.push_back(read(cell.substr(start, end - start)));
    start = cell.find_first_not_of(' ', end);
  }
}

float NumberReader::read(const std::string& cell) {
  std::string plain = cell;
  std::replace(plain.begin(), plain.end(), ',', '.');
  char* end = nullptr;
  errno = 0;
  const float value = std::strtof(plain.c_str(), &end);
  // strtof would also take 0x1p3, nan(1) and a leading line break.
  if (end != plain.c_str() + plain.size() || cell.find_first_of("xX(\n") != none) {
    const bool several = cell.find_first_of(" \t,;") != none && is_meant_as_value(cell);
    fail(cell, several ? "is not a number. Use one kind of separator between values, and none "
                         "between thousands"
                       : "is not a number");
  }
  if (errno == ERANGE && std::isinf(value)) {
    fail(cell, "is too large for float32");
  }
  if (const std::string problem = whole_number_problem(cell); !problem.empty()) {
    fail(cell, problem + ". Use smaller numbers, or add a decimal place if rounding does no harm");
  }
  note_decimal_mark(cell);
  return value;
}

void NumberReader::note_decimal_mark(const std::string& cell) {
  const size_t position = cell.find_first_of(".,");
  if (position != none) {
    if (decimal_mark_ != 0 && decimal_mark_ != cell[position]) {
      fail(cell,
           "has a different decimal mark from the numbers before it. Use points or commas, "
           "not both");
    }
    decimal_mark_ = cell[position];
    // The delimiter settles a comma between semicolons, and a point between commas or spaces.
    const bool usual =
        decimal_mark_ == ',' ? delimiter_ == ';' : delimiter_ == ',' || delimiter_ == ' ';
    mark_is_settled_ = mark_is_settled_ || usual || !could_group_thousands(cell, decimal_mark_);
  }
  if (!mark_is_settled_ && ambiguous_line_ == 0) {
    note_ambiguity(cell, position != none);
  }
}

// "1,234" is always ambiguous. "1.234" is far more common, so it takes a whole number in the same
// column, as in 950 and 1.200, and either semicolons or a last zero that a decimal would not need.
void NumberReader::note_ambiguity(const std::string& cell, bool has_mark) {
  columns_.resize(std::max(columns_.size(), column_ + 1));
  Column& column = columns_[column_];
  column.has_whole_number = column.has_whole_number || is_whole_number(cell);
  if (has_mark && (decimal_mark_ == ',' || delimiter_ == ';' || cell.back() == '0')) {
    column.suspect = cell;
    column.suspect_line = line_;
  }
  if (column.suspect_line != 0 && (decimal_mark_ == ',' || column.has_whole_number)) {
    ambiguous_cell_ = column.suspect;
    ambiguous_line_ = column.suspect_line;
  }
}

void NumberReader::fail(const std::string& cell, const std::string& problem) const {
  refuse_line(path_, line_, excerpt(cell) + " " + problem);
}

}  // namespace common
