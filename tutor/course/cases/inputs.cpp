#include "tutor/course/cases/inputs.hpp"

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

Sample named_picture(const std::string& kind, Size size, const ValueAt& value) {
  return {cat(size.width, "x", size.height, " ", kind),
          make_grid(size.width, size.height, 4, value)};
}

Sample named_array(const std::string& kind, const std::vector<size_t>& shape,
                   const std::function<double()>& next_value) {
  Grid grid(shape);
  for (double& value : grid.values) {
    value = next_value();
  }
  const std::string name = shape.size() == 2
                               ? cat(count_of(shape[0], "row"), " of ", count_of(shape[1], kind))
                               : count_of(grid.values.size(), kind);
  return {shape.size() > 2 ? cat(name, " in ", shape.size(), " dimensions") : name,
          std::move(grid)};
}

}  // namespace

const std::vector<Size> awkward_sizes = {{1, 1},   {5, 1},   {1, 5},     {13, 7},   {15, 17},
                                         {257, 3}, {3, 257}, {33001, 1}, {521, 383}};

// SplitMix64. The standard library's distributions differ from one compiler to the next.
std::uint64_t Inputs::next() {
  std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

int Inputs::integer(int lowest, int highest) {
  return lowest + static_cast<int>(next() % (highest - lowest + 1));
}

double Inputs::real(double lowest, double highest) {
  const double fraction = static_cast<double>(next() >> 11) * 0x1p-53;
  return static_cast<float>(lowest + (highest - lowest) * fraction);
}

common::Roi Inputs::roi() {
  return {integer(1, 30), integer(1, 20), integer(17, 65), integer(17, 38)};
}

Sample Inputs::noise(Size size) {
  return named_picture("noise", size, [&](int, int, int) { return integer(0, 255); });
}

Sample Inputs::opaque_noise(Size size) {
  return named_picture("noise", size, [&](int, int, int channel) {
    return channel == alpha ? 255 : integer(0, 255);
  });
}

Sample Inputs::faint_noise(Size size) {
  return named_picture("faint noise", size, [&](int, int, int) { return integer(100, 156); });
}

Sample Inputs::picture(const std::string& name) const {
  return file(name, png_format);
}

Sample Inputs::reals(const std::vector<size_t>& shape, double lowest, double highest) {
  return named_array("value", shape, [&] { return real(lowest, highest); });
}

Sample Inputs::integers(const std::vector<size_t>& shape, int lowest, int highest) {
  return named_array("whole number", shape, [&] { return integer(lowest, highest); });
}

Sample Inputs::array(const std::string& name) const {
  return file(name, npy_format);
}

Sample Inputs::file(const std::string& name, const Format& format) const {
  return {name, format.read(sample_dir_ + "/" + name)};
}

common::Roi roi_or_all(const std::optional<common::Roi>& roi, const Grid& grid) {
  return roi.value_or(common::Roi{0, 0, grid.width, grid.height});
}

bool is_inside(const common::Roi& roi, int x, int y) {
  return x >= roi.x && y >= roi.y && x < roi.x + roi.width && y < roi.y + roi.height;
}

}  // namespace tutor
