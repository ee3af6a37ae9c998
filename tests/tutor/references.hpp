// For holding a spec's reference to values worked out from the contract, without it.
#pragma once

#include <stdexcept>

#include "tutor/base/text.hpp"
#include "tutor/course/cases/spec.hpp"

namespace tutor {

using Values = std::vector<double>;

inline Grid grid_of(const std::vector<size_t>& shape, const Values& values) {
  Grid grid(shape);
  grid.values = values;
  return grid;
}

inline Grid greys(int width, const Values& levels) {
  return make_grid(width, static_cast<int>(levels.size()) / width, 4, [&](int x, int y, int part) {
    return part == alpha ? 255 : levels[y * width + x];
  });
}

inline Values channel_of(const Grid& grid, int channel) {
  return make_grid(grid.width, grid.height, 1,
                   [&](int x, int y, int) { return grid.at(x, y, channel); })
      .values;
}

// What the spec's case with these options expects of other inputs.
inline Expected expected(const std::string& spec, const std::string& options,
                         const std::vector<Grid>& inputs) {
  for (const Stage& stage : make_spec(spec, Inputs(1, SOURCE_DIR "/images")).stages) {
    for (Case test : stage.cases) {
      if (join(test.options, " ") == options) {
        for (size_t i = 0; i < inputs.size(); ++i) {
          test.inputs[i].grid = inputs[i];
        }
        return test.expect(test);
      }
    }
  }
  throw std::runtime_error(spec + " has no case with " + options);
}

}  // namespace tutor
