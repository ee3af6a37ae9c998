// sobel: the gradient's length in R, G and B, edges clamped; opaque.
#include <cmath>

#include "tutor/course/cases/stencil.hpp"

namespace tutor {
namespace {

using Strength = double (*)(double gx, double gy);

double length(double gx, double gy) {
  return std::sqrt(gx * gx + gy * gy);
}

// `middle` is the weight of the nearest neighbours: 2 in Sobel's masks.
Grid edges(const Grid& input, Edge edge, Strength strength = length, double middle = 2) {
  return make_like(input, [&](int x, int y, int channel) {
    if (channel == alpha) {
      return 255.0;
    }
    const auto at = [&](int dx, int dy) { return sample(input, x + dx, y + dy, channel, edge); };
    double gx = 0;
    double gy = 0;
    for (int k = -1; k <= 1; ++k) {
      const double weight = k == 0 ? middle : 1;
      gx += weight * (at(1, k) - at(-1, k));
      gy += weight * (at(k, 1) - at(k, -1));
    }
    return strength(gx, gy);
  });
}

std::vector<Mistake> sobel_mistakes() {
  const auto with = [](Strength strength, double middle = 2) {
    return [=](const Case& test) { return edges(test.input(), Edge::clamp, strength, middle); };
  };
  std::vector<Mistake> known = {
      {"sum_of_magnitudes",
       "This is |gx| + |gy|. The gradient's length is sqrt(gx * gx + gy * gy).",
       with([](double gx, double gy) { return std::abs(gx) + std::abs(gy); })},
      {"one_direction", "Only gx counts, so horizontal edges are missed. Use gy too.",
       with([](double gx, double) { return std::abs(gx); })},
      {"one_direction", "Only gy counts, so vertical edges are missed. Use gx too.",
       with([](double, double gy) { return std::abs(gy); })},
      {"no_square_root", "This is gx * gx + gy * gy. Take its square root.",
       with([](double gx, double gy) { return gx * gx + gy * gy; })},
      {"equal_weights", "All neighbours weigh the same. Sobel's masks weigh them 1, 2, 1.",
       with(length, 1)},
  };
  add_stencil_mistakes(known,
                       [](const Case& test, Edge edge) { return edges(test.input(), edge); });
  return known;
}

// The outer `margin` pixels are not judged.
Case sobel_case(Sample sample, int margin = 0) {
  Case test = case_for(std::move(sample), png_format);
  test.expect = [margin](const Case& self) {
    return without_border(eight_bit(edges(self.input(), Edge::clamp), 1), margin);
  };
  test.mistakes = sobel_mistakes();
  return test;
}

}  // namespace

Spec sobel_spec(Inputs& inputs) {
  const Stage interior = {
      "interior",
      {sobel_case(inputs.faint_noise({3, 3}), 1), sobel_case(inputs.faint_noise({13, 7}), 1),
       sobel_case(inputs.noise({32, 16}), 1), sobel_case(inputs.picture("chelsea.png"), 1)}};
  Stage border = {"border"};
  for (const Size size : awkward_sizes) {
    border.cases.push_back(sobel_case(inputs.faint_noise(size)));
  }
  border.cases.push_back(simulated(sobel_case(inputs.noise({1, 1}))));
  border.cases.push_back(simulated(sobel_case(inputs.noise(ragged_size))));
  if (inputs.for_fast_kernel()) {  // Either side of a block, and of a work-group of blocks.
    border.cases.push_back(simulated(sobel_case(inputs.faint_noise({16, 5}))));
    for (const Size size : {Size{2, 2}, {8, 4}, {17, 6}, {63, 15}, {64, 16}, {65, 17}}) {
      border.cases.push_back(sobel_case(inputs.faint_noise(size)));
    }
  }
  return {{interior, border},
          sobel_case(inputs.picture("coffee.png")),
          TimedCase{inputs.faint_noise(timed_tile).grid,
                    [](Sample sample) { return sobel_case(std::move(sample)); },
                    8,
                    {15, 0}},
          {{Measure::bytes_loaded, per_pixel(28),
            "Every output loads its eight neighbours again. Load each row of the block once, and "
            "keep its slope and its blur for the three outputs that need them."}}};
}

}  // namespace tutor
