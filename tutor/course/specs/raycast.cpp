// raycast: the light gathered along each ray through a volume. cases/rays.cpp is the reference.
#include "tutor/base/text.hpp"
#include "tutor/course/cases/rays.hpp"
#include "tutor/course/cases/spec.hpp"

namespace tutor {
namespace {

std::vector<Mistake> raycast_mistakes(const View& view) {
  const auto with = [&view](void (*change)(Marching&)) {
    return [view, how = changed_by(change, Marching())](const Case& test) {
      return cast_rays(test.input(0), test.input(1), view, how);
    };
  };
  return {
      {"corner_for_centre", "The rays pass through the pixels' corners. Add 0.5 to x and y.",
       with([](Marching& how) { how.pixel_centre = 0; })},
      {"voxel_corner_for_centre",
       "The volume is shifted by half a voxel. Voxel i has its centre at (i + 0.5) / size.",
       with([](Marching& how) { how.voxel_centre = 0; })},
      {"nearest_voxel",
       "The volume is read from the nearest voxel. Blend the eight around the point.",
       with([](Marching& how) { how.blends_voxels = false; })},
      {"transfer_not_blended",
       "The transfer function is read from one row. Blend the two around the value.",
       with([](Marching& how) { how.blends_rows = false; })},
      {"back_to_front", "The rays run from exit to entry, so the back hides the front.",
       with([](Marching& how) { how.front_to_back = false; })},
      {"sampled_at_start", "Each step is sampled at its start. Sample it at its middle.",
       with([](Marching& how) { how.step_middle = 0; })},
      {"added_before_dimming", "A step's light is added before T is updated. Update T first.",
       with([](Marching& how) { how.dims_first = false; })},
      {"not_clamped", "t is used as it is. Clamp it to 0.01..1 after blending the rows.",
       with([](Marching& how) { how.least_passed = 0; })},
      {"no_early_exit", "The rays go on to their ends. Stop once T is below 0.05.",
       with([](Marching& how) { how.least_visible = 0; })},
  };
}

// Nine slices from front to back, three to a row.
common::Picture slices(const Grid& volume) {
  const size_t depth = volume.shape[0];
  const auto height = static_cast<int>(volume.shape[1]);
  const auto width = static_cast<int>(volume.shape[2]);
  const auto level = [&](int x, int y, int) {
    const int slice = y / height * 3 + x / width;
    return 255 * volume.at(y % height, static_cast<int>((slice + 1) * depth / 10), x % width);
  };
  return to_picture(make_grid(3 * width, 3 * height, 3, level), 3);
}

Case raycast_case(Sample volume, Grid transfer, const View& view) {
  const std::vector<size_t>& shape = volume.grid.shape;
  volume.name = cat("a volume ", shape[2], " wide, ", shape[1], " high and ", shape[0], " deep");
  static const Format in_slices = npy_shown_as(slices);
  Case test = case_for(std::move(volume), in_slices,
                       {"--size", cat(view.size.width, "x", view.size.height), "--yaw",
                        cat(view.yaw), "--pitch", cat(view.pitch), "--transfer", "transfer.npy"});
  test.inputs.push_back({"transfer.npy", &npy_format, std::move(transfer), false});
  test.output = &png_format;
  test.expect = [view](const Case& self) {
    return expect_rays(self.input(0), self.input(1), view);
  };
  test.mistakes = raycast_mistakes(view);
  return test;
}

// Rows that emit up to `brightest`, and pass a share of the light from `least` to `most`.
Grid random_transfer(Inputs& inputs, int rows, double brightest, double least, double most) {
  return make_grid(4, rows, 1, [&](int part, int, int) {
    return part < 3 ? inputs.real(0, brightest) : inputs.real(least, most);
  });
}

// The same matter for every value, so that only a ray's length counts.
Grid uniform_transfer(Inputs& inputs, double least, double most, double passed) {
  const Grid colour = inputs.reals({3}, least, most).grid;
  return make_grid(4, 2, 1,
                   [&](int part, int, int) { return part < 3 ? colour.values[part] : passed; });
}

}  // namespace

Spec raycast_spec(Inputs& inputs) {
  const auto noise_case = [&](const std::vector<size_t>& shape, Grid transfer, const View& view) {
    return raycast_case(inputs.reals(shape, 0, 1), std::move(transfer), view);
  };
  const auto cube_case = [&](const View& view) {
    return noise_case({1, 1, 1}, uniform_transfer(inputs, 0.25, 0.55, 1), view);
  };
  const auto clear_case = [&](const std::vector<size_t>& shape, int rows, const View& view) {
    return noise_case(shape, random_transfer(inputs, rows, 1, 1, 1), view);
  };
  const auto any_view = [&](Size size) {  // Never nearly along a face, where a float is too coarse.
    const int quarters = inputs.integer(-2, 1);
    return View{size, 90.0 * quarters + inputs.integer(25, 65), 1.0 * inputs.integer(-50, -20)};
  };
  const auto dimming_case = [&](const std::vector<size_t>& shape, Size size, int rows,
                                double brightest, double least, double most) {
    const View view = any_view(size);
    return noise_case(shape, random_transfer(inputs, rows, brightest, least, most), view);
  };
  const Stage cube = {
      "the cube",
      {cube_case({{1, 1}, 0, 0}), cube_case({{5, 3}, 0, 0}), cube_case({{7, 13}, 45, 0}),
       cube_case({{9, 9}, -90, 90}), simulated(cube_case({ragged_size, 30, 20})),
       cube_case(any_view({33, 31})), cube_case({{257, 3}, 120, -35})}};
  const Stage volume = {
      "the volume",
      {clear_case({1, 1, 2}, 2, {{7, 7}, 0, 0}), clear_case({1, 3, 1}, 3, {{7, 7}, 0, 0}),
       clear_case({4, 1, 1}, 4, {{7, 7}, 90, 0}),
       simulated(clear_case({2, 3, 5}, 5, {{7, 5}, -140, 35})),
       clear_case({7, 4, 3}, 6, any_view({47, 33}))}};
  const Stage dimming = {
      "absorption and early exit",
      {noise_case({1, 1, 1}, uniform_transfer(inputs, 0.5, 1, 0.25), {{3, 3}, 0, 0}),
       noise_case({1, 1, 1}, uniform_transfer(inputs, 3, 4.5, 0.01), {{7, 5}, 30, 20}),
       noise_case({1, 1, 1}, uniform_transfer(inputs, 3, 4.5, 0), {{7, 5}, 30, 20}),
       dimming_case({3, 4, 5}, {33, 31}, 5, 3, 0.02, 0.3),
       dimming_case({9, 5, 6}, {31, 47}, 9, 2, -0.3, 1.3),
       raycast_case(inputs.array("knot.npy"), inputs.array("transfer.csv").grid,
                    {{97, 83}, 25, 20})}};
  Case demo = raycast_case(inputs.array("knot.npy"), inputs.array("transfer.csv").grid,
                           {{400, 400}, 25, 20});
  demo.data = "knot.npy";
  demo.options.back() = demo.inputs[1].name = "transfer.csv";
  return {{cube, volume, dimming}, demo};
}

}  // namespace tutor
