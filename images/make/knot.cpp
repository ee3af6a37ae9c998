// Fills knot.npy, a volume for raycast: a trefoil knot whose values rise from its skin to its core.
// transfer.csv makes the low values a blue sheath, and the high ones glow inside it.
#include "common/io/array.hpp"
#include "images/make/paint.hpp"

namespace {

// Not a cube, so that mixing up the axes shows.
constexpr size_t depth = 36;
constexpr size_t height = 52;
constexpr size_t width = 56;

// (x, y, z) is measured from the middle of the unit cube.
double distance_to_knot(double x, double y, double z) {
  constexpr int points = 720;
  double nearest = 1;
  for (int i = 0; i < points; ++i) {
    const double t = 2 * paint::pi * i / points;
    nearest = std::min(nearest, std::hypot(x - 0.135 * (std::sin(t) + 2 * std::sin(2 * t)),
                                           y - 0.135 * (std::cos(t) - 2 * std::cos(2 * t)) - 0.06,
                                           z + 0.14 * std::sin(3 * t)));
  }
  return nearest;
}

double centre_of(size_t voxel, size_t voxels) {
  return (voxel + 0.5) / voxels - 0.5;
}

void write_volume(const std::string& folder) {
  common::Array volume({depth, height, width});
  for (size_t i = 0; i < volume.values.size(); ++i) {
    const double distance =
        distance_to_knot(centre_of(i % width, width), centre_of(i / width % height, height),
                         centre_of(i / (width * height), depth));
    // In 256ths, which compress well.
    volume.values[i] =
        static_cast<float>(std::round(256 * std::max(1 - distance / 0.14, 0.0)) / 256);
  }
  common::write_array(folder + "/knot.npy", volume);
}

}  // namespace

int main(int argc, char** argv) {
  return paint::into_folder(argc, argv, write_volume);
}
