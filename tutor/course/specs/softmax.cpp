// softmax: along each row, exp(v - max) over the sum of those.
#include <algorithm>
#include <cmath>

#include "tutor/course/cases/arrays.hpp"

namespace tutor {
namespace {

struct How {
  bool subtracts_largest = true;
  bool divides = true;
  double least_largest = -HUGE_VAL;
};

Grid softmax(const Grid& input, const How& how = {}) {
  Grid grid = input;
  for (int y = 0; y < grid.height; ++y) {
    double* row = &grid.at(0, y);
    const double largest =
        how.subtracts_largest
            ? std::max(*std::max_element(row, row + grid.width), how.least_largest)
            : 0;
    double sum = 0;
    for (int x = 0; x < grid.width; ++x) {
      row[x] = std::exp(row[x] - largest);
      // As a float, it overflows and underflows.
      row[x] = row[x] > 0x1p128 ? HUGE_VAL : row[x] < 0x1p-150 ? 0 : row[x];
      sum += row[x];
    }
    for (int x = 0; how.divides && x < grid.width; ++x) {
      row[x] /= sum;
    }
  }
  return grid;
}

Case softmax_case(Sample sample) {
  Case test = case_for(std::move(sample), npy_format);
  test.expect = [](const Case& self) {
    Grid grid = softmax(self.input());
    std::vector<double> tolerances = grid.values;
    for (double& tolerance : tolerances) {
      tolerance = std::max((1e-4 + grid.width * 0x1p-23) * tolerance, 1e-30);
    }
    return within(std::move(grid), std::move(tolerances));
  };
  const auto with = [](How how) {
    return [=](const Case& self) { return softmax(self.input(), how); };
  };
  test.mistakes = {
      {"exp_overflows",
       "exp overflows a float above 88, and gives 0 below -104. Subtract the row's largest value "
       "first.",
       with({false})},
      {"not_divided", "The values are not divided by their row's sum.", with({true, false})},
      {"largest_from_zero",
       "The search for the largest value does not start below 0, so in a very negative row every "
       "exp is 0. "
       "Start from -INFINITY.",
       with({true, true, 0})}};
  return test;
}

// In each row, one part is so much larger that it alone counts.
Sample with_peaks(Sample sample) {
  const int width = sample.grid.width;
  const std::pair<int, int> peaks[] = {{0, 1},
                                       {width - 1, width},
                                       {width / 2, width / 2 + 1},
                                       {3 * width / 4, width},
                                       {width / 4, width / 2}};
  sample.name += ", with peaks";
  sample.grid = make_like(sample.grid, [&](int x, int y, int) {
    return static_cast<float>(sample.grid.at(x, y) +
                              (x >= peaks[y].first && x < peaks[y].second ? 200 : 0));
  });
  return sample;
}

}  // namespace

Spec softmax_spec(Inputs& inputs) {
  const Stage narrow = {
      "short rows",
      {softmax_case(inputs.reals({1, 1}, -3, 3)),
       simulated(softmax_case(inputs.reals({5, 37}, -3, 3))),
       softmax_case(inputs.reals({257, 3}, -3, 3)), softmax_case(inputs.reals({7, 256}, -9, 9))}};
  const Stage wide = {"long rows",
                      {softmax_case(inputs.reals({5, 1031}, -9, 9)),
                       softmax_case(inputs.reals({5, 20011}, -9, 9))}};
  Stage far = {"far from zero",
               {softmax_case(inputs.reals({5, 37}, 1000, 1010)),
                softmax_case(inputs.reals({6, 37}, -1010, -1000)),
                softmax_case(inputs.reals({7, 37}, -3e38, 3e38))}};

  Inputs later = inputs;  // A copy, so that a seed keeps the cases after these.
  far.cases.push_back(softmax_case(later.reals({5, 37}, -3e38, -1e38)));
  far.cases.push_back(softmax_case(with_peaks(later.reals({5, 20011}, -1, 1))));

  Spec spec = {{narrow, wide, far}, softmax_case(inputs.reals({160, 240}, -3, 3))};
  spec.workload = [inputs](Scale scale) {
    return Workload{softmax_case(Inputs(inputs).reals({length_at(scale) / 2048, 2048}, -9, 9)),
                    8 * length_at(scale)};
  };
  spec.count_limits = {
      {Measure::bytes_loaded, per_value(10),
       "Every pass loads the row again. Keep each work-item's values in a private array."},
      coalesced_loads(per_32_values(12))};
  return spec;
}

}  // namespace tutor
