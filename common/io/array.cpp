#include "common/io/array.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "common/io/file.hpp"
#include "common/io/input_file.hpp"
#include "common/io/limits.hpp"
#include "common/io/npy.hpp"
#include "common/io/picture.hpp"
#include "common/io/text_array.hpp"

namespace common {
namespace {

bool is_text_ending(const std::string& ending) {
  return ending == ".csv" || ending == ".tsv" || ending == ".txt";
}

[[noreturn]] void refuse_ending(const std::string& path) {
  refuse(path, "the name of an array file must end in .npy, .csv, .tsv, .txt or .png");
}

Array from_picture(const Picture& rgba) {
  Array array({static_cast<size_t>(rgba.height), static_cast<size_t>(rgba.width)});
  for (size_t i = 0; i < array.values.size(); ++i) {
    const std::uint8_t* pixel = &rgba.bytes[4 * i];
    array.values[i] = static_cast<float>(pixel[0] + pixel[1] + pixel[2]) / 3;
  }
  return array;
}

// From black for the least finite value to white for the greatest. NaN is black.
Picture to_picture(const Array& array) {
  double least = INFINITY;
  double greatest = -INFINITY;
  for (const double value : array.values) {
    if (std::isfinite(value)) {
      least = std::min(least, value);
      greatest = std::max(greatest, value);
    }
  }
  Picture grey(array.columns(), array.rows(), 1);
  for (size_t i = 0; i < array.values.size(); ++i) {
    const double value = array.values[i];
    if (value == INFINITY) {
      grey.bytes[i] = 255;
    } else if (value > least) {
      grey.bytes[i] =
          static_cast<std::uint8_t>(std::lround(255 * (value - least) / (greatest - least)));
    }
  }
  return grey;
}

}  // namespace

Array::Array(std::vector<size_t> extents)
    : shape(std::move(extents)), values(checked_value_count("the array to be made", shape)) {}

Array read_array(const std::string& path) {
  const std::string ending = ending_of(path);
  if (ending == ".npy") {
    return read_npy(path);
  }
  if (ending == ".png") {
    return from_picture(read_rgba(path));
  }
  if (!is_text_ending(ending) && !is_device(path)) {
    const InputFile file(path);  // That it is missing, or a folder, is the more useful news.
    refuse_ending(path);
  }
  return parse_text_array(read_text(path), path);
}

void require_all(const std::string& path, const Array& array, bool (*holds)(float),
                 const std::string& rule) {
  const auto found = std::find_if_not(array.values.begin(), array.values.end(), holds);
  if (found != array.values.end()) {
    const auto index = found - array.values.begin();
    refuse(path, rule + ", but row " + std::to_string(index / array.columns() + 1) + ", column " +
                     std::to_string(index % array.columns() + 1) + " holds " +
                     (std::isnan(*found) ? "NaN" : std::to_string(*found)));
  }
}

void require_product(const Array& left, const Array& right) {
  if (left.columns() != right.rows()) {
    const auto shape = [](const Array& array) {
      return std::to_string(array.rows()) + "x" + std::to_string(array.columns());
    };
    throw std::runtime_error("a " + shape(left) + " matrix cannot be multiplied by a " +
                             shape(right) +
                             " one: the first must have as many columns as the second has rows");
  }
}

Array read_matrix(const std::string& path) {
  Array array = read_array(path);
  if (array.shape.size() > 2) {
    refuse(path, "the array has " + std::to_string(array.shape.size()) +
                     " dimensions, but rows and columns are needed");
  }
  return array;
}

void write_array(const std::string& path, const Array& array) {
  if (array.values.size() != checked_value_count(path, array.shape)) {
    refuse(path, "the array must have as many values as its shape says");
  }
  const std::string ending = ending_of(path);
  if (ending == ".npy") {
    write_file(path, [&](std::FILE* file) { write_npy(file, array); });
    return;
  }
  if (ending != ".png" && !is_text_ending(ending) && !is_device(path)) {
    refuse_ending(path);
  }
  if (array.shape.size() > 2 && !is_device(path)) {
    refuse(path, "the array has " + std::to_string(array.shape.size()) +
                     " dimensions, and only a .npy file holds more than two");
  }
  if (ending == ".png") {
    checked_pixel_count(path, array.columns(), array.rows());
    write_png(path, to_picture(array));
    return;
  }
  const char delimiter = ending == ".csv" ? ',' : ending == ".tsv" ? '\t' : ' ';
  write_file(path, [&](std::FILE* file) { write_text_array(file, array, delimiter); });
}

void print_array(const Array& array) {
  write_text_array(stdout, array, ' ');
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    refuse("standard output", std::string("cannot be written: ") + std::strerror(errno));
  }
}

}  // namespace common
