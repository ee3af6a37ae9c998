// compact: the values that are greater than a threshold, in their order.
#include <algorithm>
#include <iterator>

#include "tutor/course/cases/arrays.hpp"

namespace tutor {
namespace {

Grid compacted(const Case& test, const std::function<bool(double)>& is_kept) {
  std::vector<double> values;
  std::copy_if(test.input().values.begin(), test.input().values.end(), std::back_inserter(values),
               is_kept);
  return as_sequence(std::move(values));
}

Case compact_case(Sample sample, const std::string& above = "") {
  const double threshold = above.empty() ? 0 : std::stod(above);
  const auto keeping = [](const std::function<bool(double)>& is_kept) {
    return [=](const Case& self) { return compacted(self, is_kept); };
  };
  Case test = case_for(std::move(sample), npy_format, option("--above", above));
  test.expect = [right = keeping([=](double value) { return value > threshold; })](
                    const Case& self) { return exactly(right(self)); };
  test.mistakes = {
      {"keeps_equal",
       "Values that equal the threshold are kept too. Keep only those that are greater.",
       keeping([=](double value) { return value >= threshold; })},
      {"keeps_the_rest", "These are the values that should be dropped.",
       keeping([=](double value) { return value <= threshold; })},
      {"threshold_ignored", "The values are compared with 0, and not with the threshold.",
       keeping([](double value) { return value > 0; })}};
  return test;
}

}  // namespace

Spec compact_spec(Inputs& inputs) {
  const Stage one = {
      "one work-group",
      {compact_case(inputs.reals({1}, 1, 9)), simulated(compact_case(inputs.integers({67}, -3, 3))),
       compact_case(inputs.reals({13, 7}, -9, 9), "-2.5"),
       compact_case(inputs.integers({256}, 0, 9), "4")}};
  Stage many = {"many work-groups"};
  for (const size_t length :
       {3900, 7680, 12289, 1000003}) {  // The last has more tiles than a group has work-items.
    many.cases.push_back(compact_case(inputs.reals({length}, -1, 1)));
    many.cases.back().simulate = length == 3900;
  }
  // The tiles' counts fill two tiles, and three. From copies, so that a seed keeps the later cases.
  for (const size_t length : {3701, 7301}) {
    many.cases.push_back(spread_out(compact_case(Inputs(inputs).reals({length}, -1, 1))));
  }
  Stage extremes = {
      "all or nothing",
      {compact_case(inputs.reals({37}, -9, -1)), compact_case(inputs.reals({4001}, 1, 9)),
       compact_case(inputs.reals({50021}, 0, 1), "0.9990234375")}};

  // In small work-groups, a last tile that is padded with 0 then runs past the output's end.
  extremes.cases.push_back(compact_case(Inputs(inputs).reals({257}, -1, 1), "-0.875"));

  Spec spec = {{one, many, extremes}, compact_case(inputs.integers({300}, -9, 9))};
  spec.workload = [inputs](Scale scale) {
    return Workload{compact_case(Inputs(inputs).reals({length_at(scale)}, -1, 1)),
                    6 * length_at(scale)};
  };
  spec.count_limits = {{Measure::bytes_loaded, per_value(32),
                        "The values, or their flags, are read again and again. Scan the counts of "
                        "a tile in local memory."},
                       coalesced_loads(per_32_values(12)),
                       coalesced_array_stores(per_32_values(5))};
  return spec;
}

}  // namespace tutor
