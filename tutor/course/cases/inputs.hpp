// Seeded input data for the specs. A seed gives the same data on every machine, as long as no
// call or sum draws twice: compilers differ in the order in which they work those out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/options.hpp"
#include "tutor/course/cases/grid.hpp"

namespace tutor {

struct Size {
  int width, height;
};

// 1×1, a row, a column, primes, either side of a work-group's multiple, wide, tall and large.
extern const std::vector<Size> awkward_sizes;
// Small enough to simulate, wider than a 16×16 work-group, and a multiple of nothing.
constexpr Size ragged_size = {19, 7};

struct Sample {
  std::string name;
  Grid grid;
};

class Inputs {
 public:
  Inputs(std::uint64_t seed, std::string sample_dir, bool fast = false)
      : state_(seed), sample_dir_(std::move(sample_dir)), fast_(fast) {}

  // Whether these are for a _fast exercise, whose tiles and vectors need further cases.
  bool for_fast_kernel() const { return fast_; }

  int integer(int lowest, int highest);
  // A float32 value.
  double real(double lowest, double highest);
  // Somewhere inside 97×61, and wider and higher than a 16×16 work-group.
  common::Roi roi();

  // Pictures. Noise covers 0 to 255, in alpha too unless it is opaque.
  Sample noise(Size size);
  Sample opaque_noise(Size size);
  // Of low contrast, so that differences between neighbours do not saturate.
  Sample faint_noise(Size size);
  Sample picture(const std::string& name) const;

  // Arrays.
  Sample reals(const std::vector<size_t>& shape, double lowest, double highest);
  Sample integers(const std::vector<size_t>& shape, int lowest, int highest);
  Sample array(const std::string& name) const;

  // A sample in any other format.
  Sample file(const std::string& name, const Format& format) const;

 private:
  std::uint64_t next();

  std::uint64_t state_;
  std::string sample_dir_;
  bool fast_;
};

// The ROI, or else all of the grid.
common::Roi roi_or_all(const std::optional<common::Roi>& roi, const Grid& grid);
bool is_inside(const common::Roi& roi, int x, int y);

}  // namespace tutor
