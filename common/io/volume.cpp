#include "common/io/volume.hpp"

#include <cmath>

#include "common/io/file.hpp"

namespace common {

Array read_volume(const std::string& path) {
  Array volume = read_array(path);
  if (volume.shape.size() != 3) {
    refuse(path, "a volume must be a .npy array of 3 dimensions, but this one has " +
                     std::to_string(volume.shape.size()));
  }
  for (const float value : volume.values) {
    if (std::isnan(value) || value < 0 || value > 1) {
      refuse(path, "a volume's values must be from 0 to 1, but one is " + std::to_string(value));
    }
  }
  return volume;
}

Array read_transfer(const std::string& path) {
  Array transfer = read_matrix(path);
  if (transfer.columns() != 4) {
    refuse(path, "a transfer function must have 4 columns (R, G, B and t), but this one has " +
                     std::to_string(transfer.columns()));
  }
  for (size_t i = 0; i < transfer.values.size(); ++i) {
    const float value = transfer.values[i];
    const bool is_colour = i % 4 < 3;
    if (!std::isfinite(value) || (is_colour && (value < 0 || value > 10))) {
      refuse(path, std::string(is_colour ? "R, G and B must be from 0 to 10" : "t must be finite") +
                       ", but row " + std::to_string(i / 4 + 1) + " holds " +
                       std::to_string(value));
    }
  }
  return transfer;
}

}  // namespace common
