// heat: so many steps of u + rate * (the four neighbours - 4u), edges clamped.
#include <algorithm>
#include <cmath>

#include "tutor/base/text.hpp"
#include "tutor/course/cases/arrays.hpp"

namespace tutor {
namespace {

Grid spread(Grid plate, int steps, double rate, Edge edge = Edge::clamp) {
  for (int step = 0; step < steps; ++step) {
    plate = make_like(plate, [&](int x, int y, int) {
      const auto at = [&](int dx, int dy) { return sample(plate, x + dx, y + dy, 0, edge); };
      return at(0, 0) + rate * (at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1) - 4 * at(0, 0));
    });
  }
  return plate;
}

// The defaults are left off the command line.
Case heat_case(Sample sample, int steps = 100, double rate = 0.2) {
  Case test =
      case_for(std::move(sample), npy_format, option("--steps", steps == 100 ? "" : cat(steps)));
  append(test.options, option("--rate", rate == 0.2 ? "" : cat(rate)));
  test.expect = [=](const Case& self) {
    const auto [least, greatest] =
        std::minmax_element(self.input().values.begin(), self.input().values.end());
    const double allowed = steps * 0x1p-20 * std::max(-*least, *greatest);
    return Expected{spread(self.input(), steps, rate), [=](size_t) { return allowed; }};
  };
  const auto with = [rate](int count, Edge edge) {
    return [=](const Case& self) { return spread(self.input(), count, rate, edge); };
  };
  test.mistakes = {
      {"one_step_short",
       "This is the plate one step before the end. After the buffers have changed places, the "
       "result is in the one that would be read next.",
       with(steps - 1, Edge::clamp)},
      {"only_one_step",
       "Every step starts from the input again. Let the two buffers change places, and set the "
       "arguments again.",
       with(1, Edge::clamp)},
      {"cold_edges", "Beyond the edges counts as 0, so heat leaks out. Clamp the coordinates.",
       with(steps, Edge::zero)},
      {"wrapped_edges", "Heat passes from each edge to the opposite one. Clamp the coordinates.",
       with(steps, Edge::wrap)}};
  return test;
}

}  // namespace

Spec heat_spec(Inputs& inputs) {
  const auto plate = [](Inputs& from, size_t rows, size_t columns) {
    return from.reals({rows, columns}, 0, 100);
  };
  const Stage one = {
      "one step",
      {heat_case(plate(inputs, 16, 16), 1), simulated(heat_case(plate(inputs, 7, 19), 1)),
       heat_case(plate(inputs, 1, 1), 1), heat_case(plate(inputs, 1, 257), 1, 0.25),
       heat_case(plate(inputs, 257, 1), 1)}};
  const Stage many = {
      "many steps",
      {simulated(heat_case(plate(inputs, 11, 13), 2)), heat_case(plate(inputs, 13, 11), 7, 0.125),
       heat_case(plate(inputs, 7, 5), 0), heat_case(plate(inputs, 131, 263), 10),
       heat_case(plate(inputs, 37, 41))}};

  Spec spec = {{one, many}, heat_case(inputs.array("testcard.png"), 20)};
  spec.workload = [=](Scale scale) {
    constexpr int steps = 2;
    const size_t columns = scale == Scale::profile ? 256 : 4096;
    Inputs own = inputs;
    return Workload{heat_case(plate(own, length_at(scale) / columns, columns), steps),
                    8 * length_at(scale) * steps};
  };
  spec.count_limits = {{Measure::store_cache_lines, per_32_values(12), coalesced_stores().change}};
  return spec;
}

}  // namespace tutor
