#include "tutor/judging/output/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "tutor/base/text.hpp"
#include "tutor/judging/output/panels.hpp"

namespace tutor {
namespace {

using namespace drawing;

constexpr int panel_side = 240;
constexpr int gap = 12;
constexpr int sheet_width = 4 * (panel_side + gap) + gap;
constexpr int line_height = 26;

// The room for a panel that is `span` quarters of the sheet wide, under a line for its label.
Box room_at(int quarter, int span = 1) {
  return {gap + quarter * (panel_side + gap), line_height, span * (panel_side + gap) - gap,
          panel_side};
}

void label(Canvas& canvas, const Box& room, const std::string& text, Rgb colour = ink) {
  canvas.write({room.x, 2}, text, colour);
}

// A swatch and what it means. Returns where the next one may start.
int add_key(Canvas& canvas, Point at, Rgb colour, int thickness, const std::string& meaning) {
  canvas.frame({at.x, at.y, 14, 14}, colour, thickness);
  return canvas.write({at.x + 22, at.y}, meaning) + 28;
}

std::string size_text(const Grid& grid, bool is_picture) {
  if (is_picture) {
    return cat(grid.width, "x", grid.height);
  }
  std::vector<std::string> sides(grid.shape.size());
  std::transform(grid.shape.begin(), grid.shape.end(), sides.begin(),
                 [](size_t side) { return cat(side); });
  return "(" + join(sides, ", ") + ")";
}

bool is_sequence(const Grid& grid, const Format& format) {
  const bool has_few_long_rows = grid.height <= 3 && grid.width >= 64;
  return !format.is_picture && grid.channels == 1 && (grid.width == 1 || has_few_long_rows);
}

struct Comparison {
  const Case& test;
  const Expected& expected;
  const Grid& got;
  std::vector<size_t> wrong;  // Empty if the shapes differ.

  bool is_picture() const { return test.output->is_picture; }
  bool has_right_shape() const { return got.shape == expected.grid.shape; }
  std::string shapes() const {
    return cat("yours is ", size_text(got, is_picture()), ", not ",
               size_text(expected.grid, is_picture()));
  }
};

// Large enough to be seen, however small its tile is.
Box marker_for(Box tile, int least_side) {
  const int wider = std::max(least_side - tile.width, 0);
  const int taller = std::max(least_side - tile.height, 0);
  return {tile.x - wider / 2, tile.y - taller / 2, tile.width + wider, tile.height + taller};
}

common::Picture heading(const Case& test) {
  Canvas canvas(sheet_width, line_height + gap);
  canvas.fill({0, 0, sheet_width, line_height + 4}, shade);
  canvas.write({gap, 7}, cat("case: ", test.name(),
                             test.has_several_outputs() ? ", in " + test.output_file() : ""));
  return canvas.picture();
}

// Returns its height.
int draw_input(Canvas& canvas, const Case& test) {
  const Box room = room_at(0);
  if (test.inputs.empty()) {
    label(canvas, room, "no input", faint_ink);
    return 0;
  }
  label(canvas, room, test.inputs.size() > 1 ? "first input" : "input");
  const InputFile& input = test.inputs.at(0);
  if (is_sequence(input.grid, *input.format)) {
    draw_curves(canvas, room, {{input.grid.values, faint_ink, 2}}, 0, input.grid.values.size());
    return room.height;
  }
  const Tiles tiles(input.grid, input.format->is_picture, room);
  tiles.draw(canvas, range_of(input.grid.values));
  return tiles.box().height;
}

// With only as much of the canvas as was drawn on.
common::Picture top_of(const Canvas& canvas, int height) {
  common::Picture picture = canvas.picture();
  picture.height = height;
  picture.bytes.resize(size_t{3} * picture.width * height);
  return picture;
}

void draw_wrong_tiles(Canvas& canvas, const Comparison& comparison) {
  const Box room = room_at(3);
  label(canvas, room, "wrong, in red", red);
  const Tiles tiles(comparison.expected.grid, comparison.is_picture(), room);
  tiles.draw(canvas, [&](size_t index, Point) {
    return !comparison.has_right_shape()                        ? red
           : comparison.expected.tolerance(index) == not_judged ? paper
                                                                : shade;
  });
  for (const size_t index : comparison.wrong) {  // One by one, or shrinking would lose some.
    canvas.fill(tiles.tile_of(index), red);
  }
}

common::Picture as_tiles(const Comparison& comparison) {
  Canvas canvas(sheet_width, panel_side + 4 * line_height);
  const Grid& expected = comparison.expected.grid;
  const Range range = range_of(expected.values);
  int tallest = std::max(draw_input(canvas, comparison.test), line_height);
  draw_wrong_tiles(canvas, comparison);
  for (const int quarter : {1, 2, 3}) {
    const Tiles tiles(quarter == 2 ? comparison.got : expected, comparison.is_picture(),
                      room_at(quarter));
    if (quarter < 3) {
      label(canvas, room_at(quarter), quarter == 1 ? "expected" : "yours");
      tiles.draw(canvas, range);
    }
    if (!comparison.wrong.empty()) {
      const Box marker = marker_for(tiles.tile_of(comparison.wrong.front()), 8);
      canvas.frame(marker.grown(3), paper);
      canvas.frame(marker.grown(2), ink, 2);
    }
    tallest = std::max(tallest, tiles.box().height);
  }

  Point key = {gap, line_height + tallest + gap};
  if (comparison.has_right_shape()) {
    add_key(canvas, key, ink, 2, "the first wrong value");
  } else {
    canvas.write(key, comparison.shapes(), red);
  }
  if (!comparison.is_picture()) {
    key.y += line_height;
    draw_heat_scale(canvas, {canvas.write(key, "expected and yours: "), key.y}, range);
  }
  return top_of(canvas, key.y + line_height + gap / 2);
}

// If the lengths differ, that is where the shorter one ends at the latest.
size_t first_wrong_index(const Comparison& comparison) {
  if (!comparison.wrong.empty()) {
    return comparison.wrong.front();
  }
  const std::vector<double>& got = comparison.got.values;
  size_t index = 0;
  while (index < std::min(got.size(), comparison.expected.grid.values.size()) &&
         comparison.expected.is_near(index, got[index])) {
    ++index;
  }
  return index;
}

common::Picture as_curves(const Comparison& comparison) {
  constexpr size_t close_up = 32;
  Canvas canvas(sheet_width, panel_side + 2 * line_height + gap / 2);
  draw_input(canvas, comparison.test);
  const std::vector<Curve> curves = {{comparison.expected.grid.values, blue, 5},
                                     {comparison.got.values, orange, 2}};
  const size_t count = std::max(curves[0].values.size(), curves[1].values.size());
  const size_t wrong = first_wrong_index(comparison);
  const std::optional<size_t> marked = wrong < count ? std::optional(wrong) : std::nullopt;
  const bool is_long = marked && count > 3 * close_up;
  const Box room = room_at(1, is_long ? 2 : 3);
  label(canvas, room, comparison.has_right_shape() ? "output" : "output: " + comparison.shapes());
  draw_curves(canvas, room, curves, 0, count, marked);
  if (is_long) {
    const size_t first = std::min(wrong - std::min(wrong, close_up / 2), count - close_up);
    label(canvas, room_at(3), "close up");
    draw_curves(canvas, room_at(3), curves, first, first + close_up, marked);
  }

  Point key = {room.x, line_height + panel_side};
  key.x = add_key(canvas, key, blue, 7, curves[0].values.empty() ? "expected: none" : "expected");
  key.x = add_key(canvas, key, orange, 7, curves[1].values.empty() ? "yours: none" : "yours");
  if (marked) {
    add_key(canvas, key, red, 7, cat("first wrong: index ", wrong));
  }
  return canvas.picture();
}

common::Picture with_reads(const InputFile& input, const Reads& reads) {
  Canvas canvas(sheet_width, 2 * panel_side + 2 * line_height + 2 * gap);
  Box room = room_at(0, 4);
  room.height = panel_side * 3 / 2;
  label(canvas, room, cat("the terms of one wrong value, in ", input.name));
  const Tiles tiles(input.grid, input.format->is_picture, room);
  const Range range = range_of(input.grid.values);
  tiles.draw(canvas, [&](size_t index, Point at) {
    Rgb pale = tiles.colour_of(index, at, range);
    for (std::uint8_t& level : pale) {
      level = static_cast<std::uint8_t>(192 + level / 4);
    }
    return pale;
  });
  for (const size_t index : reads.due) {
    const Box marker = marker_for(tiles.tile_of(index), 10);
    canvas.frame(marker, blue, std::max(std::min(marker.width, marker.height) / 10, 2));
  }
  for (const size_t index : reads.made) {
    const Box marker = marker_for(tiles.tile_of(index), 10);
    canvas.fill(marker.grown(-std::min(marker.width, marker.height) / 4), orange);
  }
  Point key = {gap, line_height + std::max(tiles.box().height, line_height) + gap};
  key.x = add_key(canvas, key, orange, 7, "it depends on this");
  add_key(canvas, key, blue, 2, "it should depend on this");
  return top_of(canvas, key.y + line_height + gap / 2);
}

}  // namespace

common::Picture preview(const Grid& grid, const Format& format) {
  if (format.show != nullptr) {
    return format.show(grid);
  }
  if (!format.is_picture && grid.values.size() == 1) {
    Canvas canvas(panel_side / 2, line_height);
    canvas.write({0, 4}, cat(static_cast<float>(grid.values[0])));
    return canvas.picture();
  }
  if (is_sequence(grid, format) && !grid.values.empty()) {
    Canvas canvas(3 * panel_side / 2, panel_side);
    draw_curves(canvas, {0, 0, 3 * panel_side / 2, panel_side}, {{grid.values, blue, 2}}, 0,
                grid.values.size());
    return canvas.picture();
  }
  const Range range = range_of(grid.values);
  const auto grey = [&](int x, int y, int channel) {
    const double value =
        grid.at(x, y, grid.channels <= 4 ? std::min(channel, grid.channels - 1) : 0);
    const double level = 255 * (value - range.least) / (range.greatest - range.least);
    return channel == alpha ? 255 : std::isnan(level) ? 0 : level;
  };
  return to_picture(format.is_picture     ? grid
                    : grid.values.empty() ? Grid(1, 1, 4)
                                          : make_grid(grid.width, grid.height, 4, grey));
}

common::Picture comparison_picture(const Case& test, const Expected& expected, const Grid& got,
                                   const std::vector<Reads>& reads) {
  Comparison comparison = {test, expected, got};
  if (comparison.has_right_shape()) {
    comparison.wrong = expected.wrong_indices(got);
  }
  common::Picture sheet =
      stacked(heading(test), is_sequence(expected.grid, *test.output) ? as_curves(comparison)
                                                                      : as_tiles(comparison));
  for (size_t i = 0; i < std::min(reads.size(), test.inputs.size()); ++i) {
    if (!reads[i].made.empty() || !reads[i].due.empty()) {
      sheet = stacked(std::move(sheet), with_reads(test.inputs[i], reads[i]));
    }
  }
  return sheet;
}

}  // namespace tutor
