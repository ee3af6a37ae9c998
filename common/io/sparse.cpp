#include "common/io/sparse.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <sstream>

#include "common/io/encoding.hpp"
#include "common/io/file.hpp"
#include "common/io/number_reader.hpp"
#include "common/io/text_array.hpp"

namespace common {
namespace {

constexpr double largest = 1 << 24;  // A float holds every whole number up to here.

bool is_whole(double value, double least, double most) {
  return value >= least && value <= most && value == std::floor(value);
}

std::string text_of(double value) {
  std::ostringstream text;
  text.precision(9);
  text << value;
  return text.str();
}

// Takes a file's rows of numbers in order. `unit` is what a message calls one: "line" or "row".
class Builder {
 public:
  Builder(std::string path, const char* unit, bool is_symmetric)
      : path_(std::move(path)), unit_(unit), is_symmetric_(is_symmetric) {}

  bool has_size() const { return matrix_.row_count > 0; }

  void take(size_t place, double first, double second, double third) {
    if (!has_size()) {
      if (!is_whole(first, 1, largest) || !is_whole(second, 1, largest) ||
          !is_whole(third, 0, largest)) {
        fail(place,
             "expected the numbers of rows, columns and entries, each at most 16777216 (2^24)");
      }
      if (is_symmetric_ && first != second) {
        fail(place, "a symmetric matrix must be square");
      }
      matrix_ = {static_cast<int>(first), static_cast<int>(second)};
      promised_ = static_cast<size_t>(third);
      return;
    }
    if (++taken_ > promised_) {
      fail(place, "there are more entries than the " + std::to_string(promised_) + " announced");
    }
    if (!is_whole(first, 1, matrix_.row_count) || !is_whole(second, 1, matrix_.column_count)) {
      fail(place, "row " + text_of(first) + ", column " + text_of(second) + " is outside the " +
                      std::to_string(matrix_.row_count) + "x" +
                      std::to_string(matrix_.column_count) +
                      " matrix. Both are whole numbers, and count from 1");
    }
    const Entry entry = {static_cast<int>(first) - 1, static_cast<int>(second) - 1,
                         static_cast<float>(third)};
    if (std::isinf(entry.value) && !std::isinf(third)) {
      fail(place, text_of(third) + " is too large for float32");
    }
    entries_.push_back(entry);
    if (is_symmetric_ && entry.row != entry.column) {
      entries_.push_back({entry.column, entry.row, entry.value});
    }
  }

  // A counting sort by row.
  SparseMatrix finish() {
    if (!has_size() || taken_ < promised_) {
      refuse(path_, "the file is cut off: it holds " + std::to_string(taken_) + " of its " +
                        (has_size() ? std::to_string(promised_) + " " : "") + "entries");
    }
    std::vector<int> next(matrix_.row_count + 1);
    for (const Entry& entry : entries_) {
      ++next[entry.row + 1];
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    matrix_.row_starts = next;
    matrix_.columns.resize(entries_.size());
    matrix_.values.resize(entries_.size());
    for (const Entry& entry : entries_) {
      matrix_.columns[next[entry.row]] = entry.column;
      matrix_.values[next[entry.row]++] = entry.value;
    }
    return std::move(matrix_);
  }

  [[noreturn]] void fail(size_t place, const std::string& cause) const {
    refuse(path_, unit_ + " " + std::to_string(place) + ": " + cause);
  }

 private:
  struct Entry {
    int row, column;
    float value;
  };
  std::string path_, unit_;
  bool is_symmetric_;
  SparseMatrix matrix_;
  std::vector<Entry> entries_;
  size_t promised_ = 0, taken_ = 0;
};

// Empty if anything else stands on the line.
std::vector<double> numbers_in(const std::string& line) {
  std::vector<double> numbers;
  const char* rest = line.c_str();
  for (char* end = nullptr;; rest = end) {
    const double number = std::strtod(rest, &end);
    if (end == rest || (*end != '\0' && *end != ' ' && *end != '\t')) {
      break;
    }
    numbers.push_back(number);
  }
  return line.find_first_not_of(" \t", rest - line.c_str()) == std::string::npos
             ? numbers
             : std::vector<double>();
}

void require_unchanged_entry(std::string line, size_t number, const Builder& builder) {
  line.erase(line.find_last_not_of(" \t") + 1);
  const std::string value = line.substr(line.find_last_of(" \t") + 1);
  if (const std::string problem = whole_number_problem(value); !problem.empty()) {
    builder.fail(
        number, "the integer " + value.substr(0, 40) + " " + problem +
                    ". If rounding does no harm, change \"integer\" to \"real\" in the first line");
  }
}

SparseMatrix parse_matrix_market(const std::string& text, const std::string& path) {
  std::istringstream lines(text);
  std::string line;
  size_t number = 0;
  while (line.find_first_not_of(" \t") == std::string::npos && std::getline(lines, line)) {
    ++number;
  }
  std::string banner, object, layout, field, symmetry;  // NOLINT(readability-isolate-declaration)
  std::istringstream(lower_case(line)) >> banner >> object >> layout >> field >> symmetry;
  if (banner != "%%matrixmarket" || object != "matrix") {
    refuse(path,
           "a Matrix Market file starts with a line such as: %%MatrixMarket matrix coordinate real "
           "general");
  }
  if (layout != "coordinate" || (field != "real" && field != "integer" && field != "pattern") ||
      (symmetry != "general" && symmetry != "symmetric")) {
    refuse(path, "this matrix is \"" + (layout + " " + field + " " + symmetry).substr(0, 60) +
                     "\", but only coordinate files are read: real, integer or pattern; general or "
                     "symmetric");
  }

  Builder builder(path, "line", symmetry == "symmetric");
  while (std::getline(lines, line)) {
    ++number;
    const size_t start = line.find_first_not_of(" \t");
    if (start == std::string::npos || line[start] == '%') {
      continue;
    }
    const std::vector<double> numbers = numbers_in(line);
    const size_t wanted = field == "pattern" && builder.has_size() ? 2 : 3;
    if (numbers.size() != wanted) {
      builder.fail(number, "expected " + std::to_string(wanted) +
                               " numbers with spaces between them, and decimal points");
    }
    if (field == "integer" && builder.has_size()) {
      require_unchanged_entry(line, number, builder);
    }
    builder.take(number, numbers[0], numbers[1], wanted == 2 ? 1 : numbers[2]);
  }
  return builder.finish();
}

}  // namespace

SparseMatrix read_sparse_matrix(const std::string& path) {
  const std::string ending = ending_of(path);
  const bool may_be_text = ending != ".npy" && ending != ".png";
  const std::string text = may_be_text ? read_text(path) : "";
  if (ending == ".mtx" || has_matrix_market_banner(text)) {
    return parse_matrix_market(text, path);
  }
  // A pipe cannot be read twice.
  const Array table =
      may_be_text && is_device(path) ? parse_text_array(text, path) : read_matrix(path);
  if (table.columns() != 3) {
    refuse(path, "a sparse matrix is a .mtx file or an array of three columns, but this has " +
                     std::to_string(table.columns()));
  }
  Builder builder(path, "row", false);
  for (size_t i = 0; i < table.values.size(); i += 3) {
    builder.take(i / 3 + 1, table.values[i], table.values[i + 1], table.values[i + 2]);
  }
  return builder.finish();
}

Array read_vector_for(const SparseMatrix& matrix, const std::string& path) {
  Array vector = read_matrix(path);
  if (std::min(vector.rows(), vector.columns()) != 1 ||
      vector.values.size() != static_cast<size_t>(matrix.column_count)) {
    refuse(path, "the " + std::to_string(matrix.row_count) + "x" +
                     std::to_string(matrix.column_count) + " matrix needs a vector of " +
                     std::to_string(matrix.column_count) + " values, but this is " +
                     std::to_string(vector.rows()) + "x" + std::to_string(vector.columns()));
  }
  return vector;
}

}  // namespace common
