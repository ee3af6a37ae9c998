// Arrays of floats, in a file chosen by its ending: .npy, .csv, .tsv, .txt or .png.
#pragma once

#include <string>
#include <vector>

namespace common {

struct Array {
  Array() = default;
  // All zero. Fails before allocating if the size is beyond the limits in limits.hpp.
  explicit Array(std::vector<size_t> extents);

  // A 1-D array is one column.
  int rows() const { return shape.empty() ? 1 : static_cast<int>(shape[0]); }
  int columns() const { return values.empty() ? 1 : static_cast<int>(values.size()) / rows(); }

  std::vector<size_t> shape;  // Outermost first, as in NumPy: {rows, columns}.
  std::vector<float> values;  // Row after row.
};

// Never empty: a file without values is refused.
Array read_array(const std::string& path);
// For a program that works on rows and columns: refuses more than two dimensions.
Array read_matrix(const std::string& path);

// Fails at the first value for which `holds` is false, with the rule and the value's place.
void require_all(const std::string& path, const Array& array, bool (*holds)(float),
                 const std::string& rule);

// Fails, naming both shapes, unless `left` can be multiplied by `right`.
void require_product(const Array& left, const Array& right);

// An empty one makes an empty text file, or a .npy file of its shape.
void write_array(const std::string& path, const Array& array);
// To stdout, a row a line.
void print_array(const Array& array);

}  // namespace common
