#include "tutor/judging/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tutor {
namespace {

constexpr int panel_side = 240;
constexpr int gap = 8;

// `scale` says which values are black and white, so that two arrays can be compared by eye.
Grid as_rgba(const Grid& grid, const Format& format, const Grid& scale) {
  if (format.is_picture) {
    return grid;
  }
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;
  for (const double value : scale.values) {
    least = std::isfinite(value) ? std::min(least, value) : least;
    greatest = std::isfinite(value) ? std::max(greatest, value) : greatest;
  }
  return make_grid(grid.width, grid.height, 4, [&](int x, int y, int channel) {
    const double value =
        grid.at(x, y, grid.channels <= 4 ? std::min(channel, grid.channels - 1) : 0);
    const double level = 255 * (value - least) / (greatest - least);
    return channel == alpha ? 255 : std::isnan(level) ? 0 : std::clamp(level, 0.0, 255.0);
  });
}

Grid difference(const Expected& expected, const Grid& got) {
  using Colour = std::array<double, 4>;
  static constexpr Colour wrong = {235, 50, 50, 255};
  static constexpr Colour right = {25, 30, 40, 255};
  static constexpr Colour ignored = {150, 150, 150, 255};
  const Grid& grid = expected.grid;
  return make_grid(grid.width, grid.height, 4, [&](int x, int y, int channel) {
    bool accepted = got.shape == grid.shape;
    for (int part = 0; accepted && part < grid.channels; ++part) {
      accepted = expected.accepts(got, grid.index(x, y, part));
    }
    return (!accepted                                            ? wrong
            : expected.tolerance(grid.index(x, y)) == not_judged ? ignored
                                                                 : right)[channel];
  });
}

}  // namespace

common::Picture preview(const Grid& grid, const Format& format) {
  return format.show != nullptr ? format.show(grid) : to_picture(as_rgba(grid, format, grid));
}

common::Picture comparison_picture(const Case& test, const Expected& expected, const Grid& got) {
  const std::array<Grid, 4> panels = {as_rgba(test.input(), *test.inputs[0].format, test.input()),
                                      as_rgba(expected.grid, *test.output, expected.grid),
                                      as_rgba(got, *test.output, expected.grid),
                                      difference(expected, got)};
  int longest = 1;
  int tallest = 1;
  for (const Grid& panel : panels) {
    longest = std::max({longest, panel.width, panel.height});
    tallest = std::max(tallest, panel.height);
  }
  const double zoom =
      longest <= panel_side ? std::floor(1.0 * panel_side / longest) : 1.0 * panel_side / longest;
  const auto zoomed = [&](int size) {
    return std::max(static_cast<int>(size * zoom), std::min(size * gap, gap));
  };

  // The gaps stay transparent, and so does a transparent pixel.
  return to_picture(
      make_grid(4 * (panel_side + gap) - gap, zoomed(tallest), 4, [&](int x, int y, int channel) {
        const Grid& panel = panels[x / (panel_side + gap)];
        const int column = x % (panel_side + gap) * panel.width / zoomed(panel.width);
        const int row = y * panel.height / zoomed(panel.height);
        return sample(panel, column, row, channel, Edge::zero);
      }));
}

}  // namespace tutor
