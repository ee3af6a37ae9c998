// From the cells of a text table to floats, refusing whatever has two readings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/io/table.hpp"

namespace common {

// False for a heading such as "x1". True for a number, and for a failed attempt at one such as
// "$5" or "N/A": skipped as a heading, its row would be lost in silence.
bool is_meant_as_value(std::string_view cell);

// Whether the cell is digits alone, with or without a sign.
bool is_whole_number(std::string_view cell);

// Empty, unless `number` is digits alone and a float would change it. Then the rest of a sentence
// that starts with the number. Dates and IDs are such numbers, and rounding makes them others.
std::string whole_number_problem(const std::string& number);

// Takes the rows of one table in order, because what a comma means depends on all of them.
class NumberReader {
 public:
  NumberReader(std::string path, char delimiter) : path_(std::move(path)), delimiter_(delimiter) {}

  void append(const TableRow& row, std::vector<float>& values);
  // Fails if no row settled whether the mark in "1,234" or "1.200" is a decimal one.
  void finish() const;

 private:
  struct Column {
    bool has_whole_number = false;
    std::string suspect;  // A cell whose mark might group thousands.
    int suspect_line = 0;
  };

  void append_words(const std::string& cell, std::vector<float>& values);
  float read(const std::string& cell);
  void note_decimal_mark(const std::string& cell);
  void note_ambiguity(const std::string& cell, bool has_mark);
  [[noreturn]] void fail(const std::string& cell, const std::string& problem) const;

  std::string path_;
  char delimiter_;
  int line_ = 0;
  size_t column_ = 0;
  size_t margin_ = std::string::npos;  // How many empty cells start the first row.
  char decimal_mark_ = 0;
  bool mark_is_settled_ = false;
  std::vector<Column> columns_;
  std::string ambiguous_cell_;
  int ambiguous_line_ = 0;
};

}  // namespace common
