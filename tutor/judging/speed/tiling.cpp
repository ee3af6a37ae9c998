#include "tutor/judging/speed/tiling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tutor {

Tiling::Tiling(const TimedCase& timed, int side) : side_(side), in_model_(side) {
  const Grid& tile = timed.tile;
  const int period = tile.width;
  const int model_side = 3 * period + side % period;
  for (int i = 0; i < side; ++i) {
    in_model_[i] = i < period           ? i
                   : i >= side - period ? i - (side - model_side)
                                        : period + i % period;
  }
  model_ = timed.make({cat(side, "x", side),
                       make_grid(model_side, model_side, tile.channels, [&](int x, int y, int c) {
                         return sample(tile, x, y, c, Edge::wrap);
                       })});
  expected_ = model_.expect(model_);
}

template <typename Value>
void Tiling::unfold(const Grid& small, int channels, std::vector<Value>& huge) const {
  const size_t row_length = static_cast<size_t>(side_) * channels;
  std::vector<int> first_use(small.height, -1);
  for (int y = 0; y < side_; ++y) {
    Value* row = &huge[y * row_length];
    if (int& first = first_use[in_model_[y]]; first >= 0) {
      std::copy_n(&huge[first * row_length], row_length, row);
    } else {
      first = y;
      for (size_t i = 0; i < row_length; ++i) {
        row[i] = static_cast<Value>(small.at(in_model_[i / channels], in_model_[y], i % channels));
      }
    }
  }
}

template <typename Value>
Grid Tiling::fold(const std::vector<Value>& huge) const {
  const Grid& wanted = expected_.grid;
  const size_t row_length = static_cast<size_t>(side_) * wanted.channels;
  Grid worst = wanted;
  std::vector<const Value*> last_seen(wanted.height);
  for (int y = 0; y < side_; ++y) {
    const Value* row = &huge[y * row_length];
    const Value* twin = std::exchange(last_seen[in_model_[y]], row);
    if (twin != nullptr && std::equal(row, row + row_length, twin)) {
      continue;
    }
    for (size_t i = 0; i < row_length; ++i) {
      const size_t index =
          wanted.index(in_model_[i / wanted.channels], in_model_[y], i % wanted.channels);
      const double right = wanted.values[index];
      double& kept = worst.values[index];
      if (std::isnan(1.0 * row[i]) || std::abs(row[i] - right) > std::abs(kept - right)) {
        kept = row[i];
      }
    }
  }
  return worst;
}

LargeFiles Tiling::files() const {
  return {[this](const fs::path& path) { write_input(path); },
          [this](const fs::path& path) { return read_output(path); }};
}

void Tiling::write_input(const std::string& path) const {
  const Grid& small = model_.input();
  if (model_.inputs[0].format->is_picture) {
    common::Picture picture(side_, side_, is_opaque(small) ? 3 : 4);
    unfold(small, picture.channels, picture.bytes);
    common::write_png(path, picture);
  } else {
    common::Array array(std::vector<size_t>(2, side_));
    unfold(small, 1, array.values);
    common::write_array(path, array);
  }
}

Grid Tiling::read_output(const std::string& path) const {
  if (model_.output->is_picture) {
    const common::Picture picture = common::read_rgba(path);
    return picture.width == side_ && picture.height == side_ ? fold(picture.bytes) : Grid();
  }
  const common::Array array = common::read_array(path);
  return array.shape == std::vector<size_t>(2, side_) ? fold(array.values) : Grid();
}

}  // namespace tutor
