// scan: the prefix sum of all values in order, with or without each value itself.
#include "tutor/base/text.hpp"
#include "tutor/course/cases/arrays.hpp"

namespace tutor {
namespace {

Expected scanned(const Grid& input, bool exclusive) {
  Grid grid = input;
  std::vector<double> tolerances(input.values.size());
  Sum sum;
  for (size_t i = 0; i < input.values.size(); ++i) {
    const double before = sum.value();
    sum.add(input.values[i]);
    grid.values[i] = exclusive ? before : sum.value();
    tolerances[i] = sum.tolerance();
  }
  return within(std::move(grid), std::move(tolerances));
}

// Each tile starts from the sum of just so many tiles before it.
Grid with_short_carry(const Grid& input, bool exclusive, size_t tile, size_t tiles) {
  const Grid before = scanned(input, true).grid;
  Grid grid = scanned(input, exclusive).grid;
  for (size_t i = tiles * tile; i < grid.values.size(); ++i) {
    grid.values[i] -= before.values[(i / tile - tiles) * tile];
  }
  return grid;
}

Case scan_case(Sample sample, bool exclusive = false) {
  Case test = case_for(std::move(sample), npy_format,
                       std::vector<std::string>(exclusive ? 1 : 0, "--exclusive"));
  test.expect = [=](const Case& self) { return scanned(self.input(), exclusive); };
  test.mistakes = {{"wrong_kind",
                    exclusive
                        ? "Each sum includes its own value, which --exclusive leaves out."
                        : "Each sum leaves its own value out. It should only with --exclusive.",
                    [=](const Case& self) { return scanned(self.input(), !exclusive).grid; }}};
  for (const size_t tile : {3840, 256, 11008}) {
    const auto carrying = [=](size_t tiles) {
      return
          [=](const Case& self) { return with_short_carry(self.input(), exclusive, tile, tiles); };
    };
    test.mistakes.push_back({"no_carry",
                             cat("The sum starts again every ", tile,
                                 " values. Add the total of all the tiles before."),
                             carrying(0)});
    test.mistakes.push_back({"totals_not_scanned",
                             "Each tile starts from the total of the one before it, and not of all "
                             "before it. Its carry is the sum of all their totals.",
                             carrying(1)});
  }
  return test;
}

// Every four values add up to a whole number, but for rounding. So two sums of one tile, added in
// different orders, often lie on either side of it. They then differ in most of their bits, and a
// total that is put together from parts of both is far off.
Sample nearly_whole_totals(Inputs inputs, size_t length) {
  Sample sample = inputs.reals({length}, 0, 1);
  std::vector<double>& values = sample.grid.values;
  for (size_t i = 3; i < length; i += 4) {
    values[i - 1] = static_cast<float>(values[i - 1] / 1000);
    values[i] =
        static_cast<float>(inputs.integer(0, 4) - values[i - 1] - values[i - 2] - values[i - 3]);
  }
  return sample;
}

}  // namespace

Spec scan_spec(Inputs& inputs) {
  const Stage one = {
      "one work-group",
      {scan_case(inputs.integers({1}, 1, 9)), simulated(scan_case(inputs.integers({37}, 1, 9))),
       scan_case(inputs.reals({5, 7}, -1, 1)), scan_case(inputs.integers({256}, -9, 9))}};
  Stage many = {"many work-groups"};
  for (const size_t length :
       {3850, 7680, 12289, 1000003}) {  // The last has more tiles than a group has work-items.
    many.cases.push_back(scan_case(inputs.integers({length}, 1, 9)));
    many.cases.back().simulate = length == 3850 && !inputs.for_fast_kernel();
  }
  // These are drawn from copies, so that a seed keeps the later cases.
  if (inputs.for_fast_kernel()) {  // Whole tiles, and sums that use every bit of a float.
    many.cases.insert(many.cases.begin(), scan_case(nearly_whole_totals(inputs, 1501)));
    many.cases.push_back(scan_case(Inputs(inputs).integers({33024}, -99, 99)));
    many.cases.push_back(scan_case(Inputs(inputs).reals({40009}, -1, 9)));
  } else {
    for (const size_t length : {3701, 7301}) {  // The tiles' totals fill two tiles, and three.
      many.cases.push_back(spread_out(scan_case(Inputs(inputs).integers({length}, 1, 9))));
    }
  }
  Stage exclusive = {
      "exclusive",
      {scan_case(inputs.integers({1}, 1, 9), true), scan_case(inputs.reals({37}, 0, 9), true),
       scan_case(inputs.integers({3, 5, 1031}, -9, 9), true)}};
  if (inputs.for_fast_kernel()) {
    exclusive.cases.push_back(scan_case(Inputs(inputs).integers({33025}, 1, 9), true));
  }

  Spec spec = {{one, many, exclusive}, scan_case(inputs.integers({300}, -9, 9))};
  spec.size_for_schedules = 1501;
  spec.size_for_wide_schedule = 33024;
  spec.workload = [inputs](Scale scale) {
    return Workload{scan_case(Inputs(inputs).integers({length_at(scale)}, 0, 1)),
                    8 * length_at(scale)};
  };
  spec.count_limits = {{Measure::bytes_loaded, per_value(20),
                        "The values go through global memory again and again. Scan a tile in local "
                        "memory, and let only the tiles' totals travel between launches."},
                       coalesced_loads(per_32_values(12)),
                       coalesced_array_stores(per_32_values(10))};
  spec.fast_count_limits = {
      {Measure::bytes_loaded, per_value(6.5),
       "The input is read more than once. Keep the tile in local memory, and take its carry from "
       "what the earlier tiles have published. Add up another tile only if it is late."},
      coalesced_loads(per_32_values(6)),
      coalesced_array_stores(per_32_values(6))};
  return spec;
}

}  // namespace tutor
