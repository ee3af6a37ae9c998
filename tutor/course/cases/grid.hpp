// A picture or an array, in double precision: what references compute with and judges compare.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/io/array.hpp"
#include "common/io/picture.hpp"

namespace tutor {

struct Grid {
  Grid() = default;
  Grid(int columns, int rows, int depth);
  // Outermost first, as in NumPy. One dimension is a column; the third and later are channels.
  explicit Grid(std::vector<size_t> dimensions);

  size_t index(int x, int y, int channel = 0) const {
    return (static_cast<size_t>(y) * width + x) * channels + channel;
  }
  double& at(int x, int y, int channel = 0) { return values[index(x, y, channel)]; }
  double at(int x, int y, int channel = 0) const { return values[index(x, y, channel)]; }
  bool holds(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }

  int width = 0;
  int height = 0;
  int channels = 0;  // A picture always has four: R, G, B and alpha, from 0 to 255.
  std::vector<size_t> shape;
  std::vector<double> values;
};

constexpr int alpha = 3;
bool is_opaque(const Grid& picture);

struct Place {
  int x, y, channel;
};
Place place_of(const Grid& grid, size_t index);

using ValueAt = std::function<double(int x, int y, int channel)>;
Grid make_grid(int width, int height, int channels, const ValueAt& value);
// A grid of the same shape as `model`.
Grid make_like(const Grid& model, const ValueAt& value);

// What lies beyond the edges. `next_row` is what a flat index finds when x is not checked.
enum class Edge { clamp, zero, wrap, reflect, next_row };
double sample(const Grid& grid, int x, int y, int channel, Edge edge = Edge::clamp);

Grid to_grid(const common::Picture& rgba);
Grid to_grid(const common::Array& array);
// Rounded and saturated; three channels leave alpha out.
common::Picture to_picture(const Grid& grid, int channels = 4);
common::Array to_array(const Grid& grid);

// How a grid travels to or from a program.
struct Format {
  const char* ending;
  bool is_picture;
  void (*write)(const std::string& path, const Grid& grid);
  Grid (*read)(const std::string& path);
  // Optional: how the gallery shows it, where its values as they stand would say little.
  common::Picture (*show)(const Grid& grid) = nullptr;
  size_t stride = 1;  // The file has so many values for each of the grid's.
};

// RGB if every pixel is opaque, else RGBA.
extern const Format png_format;
extern const Format npy_format;
// A huge sequence for a small grid: zeros follow each value, and are passed over in reading.
extern const Format spread_format;
// A .npy file that is shown in a way of its own.
Format npy_shown_as(common::Picture (*show)(const Grid& grid));

}  // namespace tutor
