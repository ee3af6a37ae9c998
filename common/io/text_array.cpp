#include "common/io/text_array.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string_view>

#include "common/io/encoding.hpp"
#include "common/io/file.hpp"
#include "common/io/headings.hpp"
#include "common/io/limits.hpp"
#include "common/io/number_reader.hpp"
#include "common/io/table.hpp"

namespace common {
namespace {

// Text pasted from a document or a web page has typographic minus signs and spaces.
void replace_all(std::string& text, std::string_view from, char to) {
  size_t kept = std::min(text.find(from), text.size());
  for (size_t i = kept; i < text.size(); ++kept) {
    const bool found = text.compare(i, from.size(), from) == 0;
    text[kept] = found ? to : text[i];
    i += found ? from.size() : 1;
  }
  text.resize(kept);
}

// The punctuation of a title says nothing about the numbers below it.
std::string_view below_headings(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const size_t start = std::min(line.find_first_not_of(" \t\",;"), line.size());
    const std::string_view word = line.substr(start, line.find_first_of(" \t\",;", start) - start);
    if (word.substr(0, 1) != "#" && is_meant_as_value(word)) {
      break;
    }
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return text;
}

// "1,2;" is a number with a decimal comma, or a row of a matrix as MATLAB writes it.
bool may_be_two_values(const std::string& text, const TableRow& row) {
  return row.cells[0].find(',') != std::string::npos && text[row.starts[0]] != '"';
}

std::string values_phrase(size_t count) {
  return std::to_string(count) + (count == 1 ? " value" : " values");
}

}  // namespace

bool has_matrix_market_banner(std::string_view text) {
  const std::string above(text.substr(0, text.size() - below_headings(text).size()));
  const std::string lines = "\n" + lower_case(above);
  const size_t name = lines.find("%matrixmarket");
  return name != std::string::npos && lines[lines.find_last_not_of("% \t\"", name)] == '\n';
}

Array parse_text_array(std::string text, const std::string& path) {
  if (has_matrix_market_banner(text)) {
    refuse(path, "this is a Matrix Market file, but a table is needed, with a row on each line");
  }
  replace_all(text, "\u2212", '-');
  replace_all(text, "\u00a0", ' ');
  // If every row starts with a name, all of them look like headings.
  const std::string_view body = below_headings(text);
  const char delimiter = detect_delimiter(body.empty() ? text : body, ' ');
  ValueRows splitter(text, delimiter, path);
  TableRow row;
  if (!splitter.next(row)) {
    refuse(path, text.empty() ? "the file is empty" : "the file holds no numbers");
  }

  Array array;
  NumberReader numbers(path, delimiter);
  const int first_line = row.line;
  numbers.append(row, array.values);
  const size_t columns = array.values.size();
  bool two_readings = columns == 1 && delimiter == ';' && text.compare(0, 4, "sep=") != 0 &&
                      may_be_two_values(text, row);
  size_t rows = 1;
  for (; splitter.next(row); ++rows) {
    if (array.values.size() + columns > max_elements) {
      checked_value_count(path, {rows + 1, columns});
    }
    numbers.append(row, array.values);
    two_readings = two_readings && may_be_two_values(text, row);
    if (const size_t count = array.values.size() - rows * columns; count != columns) {
      refuse_line(path, row.line,
                  "this row has " + values_phrase(count) + ", but line " +
                      std::to_string(first_line) + " has " + values_phrase(columns));
    }
  }
  numbers.finish();
  if (two_readings) {
    refuse_line(path, first_line,
                "the comma could mark decimals or part two values. Use a decimal point, or remove "
                "the semicolons");
  }
  if (columns == 1 && splitter.empty_cell_line() != 0) {
    refuse_line(path, splitter.empty_cell_line(), "cell 1 is empty");
  }
  array.shape = columns == 1 ? std::vector<size_t>{rows} : std::vector<size_t>{rows, columns};
  checked_value_count(path, array.shape);
  return array;
}

void write_text_array(std::FILE* file, const Array& array, char delimiter) {
  // Beyond two dimensions, a line holds a run of the last one.
  const size_t columns = array.shape.size() < 2 ? 1 : array.shape.back();
  for (size_t i = 0; i < array.values.size(); ++i) {
    const float value = array.values[i];
    const bool plain = value == 0 || (std::abs(value) >= 1e-4f && std::abs(value) < 1e10f);
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    char written[32];
    char* end = std::to_chars(written, std::end(written) - 1, value, format).ptr;
    *end++ = (i + 1) % columns == 0 ? '\n' : delimiter;
    std::fwrite(written, 1, end - written, file);
  }
}

}  // namespace common
