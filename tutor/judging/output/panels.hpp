// Grids drawn into a box on a canvas: as tiles, or as curves.
#pragma once

#include <optional>

#include "tutor/course/cases/grid.hpp"
#include "tutor/judging/output/canvas.hpp"

namespace tutor::drawing {

// The values that a heat map's colours or a plot's height span. Never empty.
struct Range {
  double least, greatest;
};
// Of the finite values.
Range range_of(const std::vector<double>& values);

// Where a grid's values lie in a panel. A picture has a tile for each pixel and an array one for
// each value: a single column is laid on its side, and channels stand side by side.
class Tiles {
 public:
  // The grid must outlive this object. The tiles are as large as `room` allows.
  Tiles(const Grid& grid, bool is_picture, const Box& room);

  const Box& box() const { return box_; }
  Box tile_of(size_t index) const;

  // A picture over a chequerboard, or an array as a heat map, with its numbers where they fit.
  void draw(Canvas& canvas, const Range& range) const;
  // `colour` gets the index of a tile's first value.
  void draw(Canvas& canvas, const std::function<Rgb(size_t index, Point at)>& colour) const;
  Rgb colour_of(size_t index, Point at, const Range& range) const;

 private:
  size_t index_at(int column, int row) const;

  const Grid& grid_;
  bool is_picture_;
  int columns_, rows_;
  Box box_;
};

// The colours of a heat map from left to right, between its two numbers.
void draw_heat_scale(Canvas& canvas, Point top_left, const Range& range);

struct Curve {
  const std::vector<double>& values;
  Rgb colour;
  int thickness;
};
// The values from `first` to just before `end`, with a red line at `marked`. The first curve sets
// the scale. The others widen it, unless they would flatten that one: then they run along the edge.
void draw_curves(Canvas& canvas, const Box& box, const std::vector<Curve>& curves, size_t first,
                 size_t end, std::optional<size_t> marked = std::nullopt);

}  // namespace tutor::drawing
