#include "tutor/course/cases/grid.hpp"

#include <algorithm>
#include <cmath>

#include "common/io/file.hpp"
#include "common/io/npy.hpp"

namespace tutor {
namespace {

int wrapped(int position, int size) {
  return (position % size + size) % size;
}

// Mirrored about the edge pixel, which is not repeated.
int reflected(int position, int size) {
  const int period = std::max(2 * size - 2, 1);
  const int folded = wrapped(position, period);
  return folded < size ? folded : period - folded;
}

}  // namespace

bool is_opaque(const Grid& picture) {
  for (size_t i = alpha; i < picture.values.size(); i += picture.channels) {
    if (picture.values[i] != 255) {
      return false;
    }
  }
  return true;
}

Grid::Grid(int columns, int rows, int depth)
    : Grid(std::vector{static_cast<size_t>(rows), static_cast<size_t>(columns),
                       static_cast<size_t>(depth)}) {
  shape.resize(depth == 1 ? 2 : 3);
}

Grid::Grid(std::vector<size_t> dimensions)
    : width(1), height(1), channels(1), shape(std::move(dimensions)) {
  for (size_t i = 0; i < shape.size(); ++i) {
    (i == 0 ? height : i == 1 ? width : channels) *= static_cast<int>(shape[i]);
  }
  values.resize(index(0, height));
}

Place place_of(const Grid& grid, size_t index) {
  const size_t pixel = index / grid.channels;
  return {static_cast<int>(pixel % grid.width), static_cast<int>(pixel / grid.width),
          static_cast<int>(index % grid.channels)};
}

Grid make_grid(int width, int height, int channels, const ValueAt& value) {
  Grid grid(width, height, channels);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      for (int channel = 0; channel < channels; ++channel) {
        grid.at(x, y, channel) = value(x, y, channel);
      }
    }
  }
  return grid;
}

Grid make_like(const Grid& model, const ValueAt& value) {
  Grid grid = make_grid(model.width, model.height, model.channels, value);
  grid.shape = model.shape;
  return grid;
}

double sample(const Grid& grid, int x, int y, int channel, Edge edge) {
  if (grid.holds(x, y)) {
    return grid.at(x, y, channel);
  }
  const int inside_y = std::clamp(y, 0, grid.height - 1);
  switch (edge) {
    case Edge::clamp:
      return grid.at(std::clamp(x, 0, grid.width - 1), inside_y, channel);
    case Edge::wrap:
      return grid.at(wrapped(x, grid.width), wrapped(y, grid.height), channel);
    case Edge::reflect:
      return grid.at(reflected(x, grid.width), reflected(y, grid.height), channel);
    case Edge::next_row: {
      const int pixel = std::clamp(y * grid.width + x, 0, grid.width * grid.height - 1);
      return grid.at(pixel % grid.width, pixel / grid.width, channel);
    }
    case Edge::zero:
      break;
  }
  return 0;
}

Grid to_grid(const common::Picture& rgba) {
  Grid grid(rgba.width, rgba.height, rgba.channels);
  std::copy(rgba.bytes.begin(), rgba.bytes.end(), grid.values.begin());
  return grid;
}

Grid to_grid(const common::Array& array) {
  Grid grid(array.shape);
  std::copy(array.values.begin(), array.values.end(), grid.values.begin());
  return grid;
}

common::Picture to_picture(const Grid& grid, int channels) {
  common::Picture picture(grid.width, grid.height, channels);
  auto byte = picture.bytes.begin();
  for (size_t pixel = 0; pixel < grid.values.size(); pixel += grid.channels) {
    for (int channel = 0; channel < channels; ++channel) {
      *byte++ = static_cast<std::uint8_t>(
          std::lround(std::clamp(grid.values[pixel + channel], 0.0, 255.0)));
    }
  }
  return picture;
}

common::Array to_array(const Grid& grid) {
  common::Array array(grid.shape);
  std::copy(grid.values.begin(), grid.values.end(), array.values.begin());
  return array;
}

const Format png_format = {
    ".png", true,
    [](const std::string& path, const Grid& grid) {
      common::write_png(path, to_picture(grid, is_opaque(grid) ? 3 : 4));
    },
    [](const std::string& path) { return to_grid(common::read_rgba(path)); }};

const Format npy_format = {
    ".npy", false,
    [](const std::string& path, const Grid& grid) { common::write_array(path, to_array(grid)); },
    [](const std::string& path) {
      return to_grid(common::ending_of(path) == ".npy" ? common::read_npy(path, true)
                                                       : common::read_array(path));
    }};

// The square of 256 / 4, so that tiles of tiles hold as many of a grid's values in the usual
// work-groups as they do in the small ones without the zeros.
constexpr size_t spread = 4096;

const Format spread_format = {".npy",
                              false,
                              [](const std::string& path, const Grid& grid) {
                                common::Array array({grid.values.size() * spread});
                                for (size_t i = 0; i < grid.values.size(); ++i) {
                                  array.values[i * spread] = static_cast<float>(grid.values[i]);
                                }
                                common::write_array(path, array);
                              },
                              [](const std::string& path) {
                                const common::Array array = common::read_npy(path, true);
                                Grid grid({array.values.size() / spread});
                                for (size_t i = 0; i < grid.values.size(); ++i) {
                                  grid.values[i] = array.values[i * spread];
                                }
                                return grid;
                              },
                              nullptr,
                              spread};

Format npy_shown_as(common::Picture (*show)(const Grid& grid)) {
  Format format = npy_format;
  format.show = show;
  return format;
}

}  // namespace tutor
