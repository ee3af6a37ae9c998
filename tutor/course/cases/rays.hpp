// Ray casting in double precision: the reference of the raycast spec.
#pragma once

#include "tutor/course/cases/expected.hpp"
#include "tutor/course/cases/inputs.hpp"

namespace tutor {

struct View {
  Size size;
  double yaw, pitch;  // In degrees.
  bool shade = false;
};

// The defaults are the contract. Each known mistake changes one of them.
struct Marching {
  double pixel_centre = 0.5;
  double voxel_centre = 0.5;
  double step_middle = 0.5;
  bool blends_voxels = true;
  bool blends_rows = true;
  bool front_to_back = true;
  bool dims_first = true;
  double least_passed = 0.01;
  double least_visible = 0.05;
};

// The picture before rounding. `volume` has three dimensions, and `transfer` is N × 4.
Grid cast_rays(const Grid& volume, const Grid& transfer, const View& view,
               const Marching& how = {});

// To within 2 levels, with the contract's leeway for the number of steps and the silhouette.
Expected expect_rays(const Grid& volume, const Grid& transfer, const View& view);

}  // namespace tutor
