#include "tutor/judging/output/panels.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "tutor/base/text.hpp"

namespace tutor::drawing {
namespace {

constexpr Rgb not_finite = {255, 0, 255};

std::string short_number(double value) {
  char text[16] = "";
  std::snprintf(text, sizeof(text), "%.4g", value);
  return text;
}

int text_width(const std::string& text) {
  return static_cast<int>(text.size()) * letter_width;
}

double position_in(const Range& range, double value) {
  return std::clamp((value - range.least) / (range.greatest - range.least), 0.0, 1.0);
}

Rgb mixed(const std::array<double, 3>& a, const std::array<double, 3>& b, double share_of_b) {
  Rgb colour = {};
  for (size_t i = 0; i < colour.size(); ++i) {
    colour[i] = static_cast<std::uint8_t>(std::lround(a[i] + (b[i] - a[i]) * share_of_b));
  }
  return colour;
}

// Ever lighter, so that it reads without colour too.
Rgb heat(double share) {
  static constexpr std::array<std::array<double, 3>, 4> stops = {
      {{35, 20, 85}, {40, 105, 150}, {70, 185, 120}, {250, 235, 70}}};
  const double position = share * (stops.size() - 1);
  const size_t below = std::min(static_cast<size_t>(position), stops.size() - 2);
  return mixed(stops[below], stops[below + 1], position - static_cast<double>(below));
}

// A long thin grid is stretched across, or it would be a hair.
Box fitted(int columns, int rows, const Box& room) {
  const double most =
      std::min(1.0 * room.width / std::max(columns, 1), 1.0 * room.height / std::max(rows, 1));
  const double zoom = std::min(most >= 4 ? std::floor(most) : most, 72.0);
  const auto side = [&](int count) {
    return std::max(static_cast<int>(count * zoom), std::min(count * 24, 48));
  };
  return {room.x, room.y, side(columns), side(rows)};
}

Range plotted_range(const std::vector<Curve>& curves, size_t first, size_t end) {
  const auto part = [&](const Curve& curve) {
    const auto at = [&](size_t i) {
      return curve.values.data() + std::min(i, curve.values.size());
    };
    return std::vector<double>(at(first), at(end));
  };
  const Range main = range_of(part(curves.front()));
  const double reach =
      4 * std::max({main.greatest - main.least, std::abs(main.least), std::abs(main.greatest)});
  std::vector<double> shown;
  for (const Curve& curve : curves) {
    for (const double value : part(curve)) {
      if (value >= main.least - reach && value <= main.greatest + reach) {
        shown.push_back(value);
      }
    }
  }
  return range_of(shown);
}

}  // namespace

Range range_of(const std::vector<double>& values) {
  Range range = {HUGE_VAL, -HUGE_VAL};
  for (const double value : values) {
    if (std::isfinite(value)) {
      range = {std::min(range.least, value), std::max(range.greatest, value)};
    }
  }
  if (range.least < range.greatest) {
    return range;
  }
  const double only = range.least == range.greatest ? range.least : 0;
  return only == 0 ? Range{0, 1} : Range{std::min(0.0, 2 * only), std::max(0.0, 2 * only)};
}

Tiles::Tiles(const Grid& grid, bool is_picture, const Box& room)
    : grid_(grid),
      is_picture_(is_picture),
      columns_(is_picture              ? grid.width
               : grid.shape.size() < 2 ? grid.height
                                       : grid.width * grid.channels),
      rows_(!is_picture && grid.shape.size() < 2 ? 1 : grid.height),
      box_(fitted(columns_, rows_, room)) {}

size_t Tiles::index_at(int column, int row) const {
  return grid_.shape.size() < 2 ? column
                                : grid_.index(column % grid_.width, row, column / grid_.width);
}

Box Tiles::tile_of(size_t index) const {
  const Place at = place_of(grid_, index);
  const Point tile = is_picture_              ? Point{at.x, at.y}
                     : grid_.shape.size() < 2 ? Point{at.y, 0}
                                              : Point{at.channel * grid_.width + at.x, at.y};
  const auto edge = [](std::int64_t position, int side, int count) {
    return static_cast<int>((position * side + (side >= count ? count - 1 : 0)) / count);
  };
  const int x = edge(tile.x, box_.width, columns_);
  const int y = edge(tile.y, box_.height, rows_);
  return {box_.x + x, box_.y + y, std::max(edge(tile.x + 1, box_.width, columns_) - x, 1),
          std::max(edge(tile.y + 1, box_.height, rows_) - y, 1)};
}

Rgb Tiles::colour_of(size_t index, Point at, const Range& range) const {
  const double* value = &grid_.values[index];
  if (!is_picture_) {
    return std::isfinite(*value) ? heat(position_in(range, *value)) : not_finite;
  }
  const double square = (at.x / 4 + at.y / 4) % 2 == 0 ? 255 : 215;
  return mixed({square, square, square}, {value[0], value[1], value[2]}, value[alpha] / 255);
}

void Tiles::draw(Canvas& canvas, const std::function<Rgb(size_t index, Point at)>& colour) const {
  if (grid_.values.empty()) {
    canvas.write({box_.x, box_.y}, "(empty)", faint_ink);
    return;
  }
  for (std::int64_t y = 0; y < box_.height; ++y) {
    for (std::int64_t x = 0; x < box_.width; ++x) {
      const Point at = {static_cast<int>(x), static_cast<int>(y)};
      const size_t index = index_at(static_cast<int>(x * columns_ / box_.width),
                                    static_cast<int>(y * rows_ / box_.height));
      canvas.fill({box_.x + at.x, box_.y + at.y, 1, 1}, colour(index, at));
    }
  }
  canvas.frame(box_.grown(1), faint_ink);
}

void Tiles::draw(Canvas& canvas, const Range& range) const {
  draw(canvas, [&](size_t index, Point at) { return colour_of(index, at, range); });
  const bool has_room = box_.width >= 5 * letter_width * columns_ && box_.height >= 12 * rows_;
  for (size_t i = 0; !is_picture_ && has_room && i < grid_.values.size(); ++i) {
    const Box tile = tile_of(i);
    const std::string number = short_number(grid_.values[i]);
    if (text_width(number) <= tile.width) {
      canvas.write(
          {tile.x + (tile.width - text_width(number)) / 2 + 1, tile.y + tile.height / 2 - 4},
          number, position_in(range, grid_.values[i]) < 0.5 ? paper : ink, 1);
    }
  }
}

void draw_heat_scale(Canvas& canvas, Point top_left, const Range& range) {
  constexpr int length = 160;
  const int y = top_left.y;
  const int left = canvas.write(top_left, short_number(range.least)) + 6;
  for (int x = 0; x < length; ++x) {
    canvas.fill({left + x, y, 1, 14}, heat(x / (length - 1.0)));
  }
  const int right = canvas.write({left + length + 8, y}, short_number(range.greatest)) + 32;
  canvas.fill({right, y, 14, 14}, not_finite);
  canvas.write({right + 22, y}, "infinite, or not a number");
}

void draw_curves(Canvas& canvas, const Box& box, const std::vector<Curve>& curves, size_t first,
                 size_t end, std::optional<size_t> marked) {
  const Range range = plotted_range(curves, first, end);
  const Box plot = {box.x, box.y + 12, box.width, box.height - 36};
  const auto x_of = [&](size_t i) {
    return plot.x + static_cast<int>((2 * (i - first) + 1) * plot.width / (2 * (end - first)));
  };
  canvas.frame(plot, shade);
  if (first == end) {
    canvas.write({plot.x + 8, plot.y + 8}, "(empty)", faint_ink);
    return;
  }
  const int below = plot.y + plot.height + 3;
  canvas.write({box.x, box.y + 1}, short_number(range.greatest), faint_ink, 1);
  canvas.write({box.x, below}, short_number(range.least), faint_ink, 1);
  const std::string indices = cat("index ", first, " to ", end - 1);
  canvas.write({box.x + box.width - text_width(indices), below}, indices, faint_ink, 1);
  if (marked) {
    canvas.line({x_of(*marked), plot.y}, {x_of(*marked), plot.y + plot.height}, red, 2);
  }
  const bool has_dots = (end - first) * 6 <= static_cast<size_t>(plot.width);
  for (const Curve& curve : curves) {
    std::optional<Point> last;
    for (size_t i = first; i < std::min(end, curve.values.size()); ++i) {
      const double value = curve.values[i];
      const double share = std::isnan(value) ? 0 : position_in(range, value);
      const Point at = {x_of(i), plot.y + 6 + static_cast<int>((1 - share) * (plot.height - 13))};
      if (!last || at.x != last->x || at.y != last->y) {
        // Where many values share a column of pixels, lines between them would fill it.
        const bool joins = last && end - first <= 2 * static_cast<size_t>(plot.width);
        canvas.line(joins ? *last : at, at, curve.colour, curve.thickness);
      }
      if (has_dots || !std::isfinite(value)) {
        canvas.line(at, at, std::isfinite(value) ? curve.colour : not_finite, curve.thickness + 4);
      }
      last = at;
    }
  }
}

}  // namespace tutor::drawing
