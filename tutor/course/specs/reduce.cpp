// reduce: the sum, the least or the greatest of all values.
#include <algorithm>
#include <cfloat>

#include "tutor/base/text.hpp"
#include "tutor/course/cases/arrays.hpp"

namespace tutor {
namespace {

Expected reduced(const std::vector<double>& values, const std::string& op) {
  if (op == "min" || op == "max") {
    const auto [least, greatest] = std::minmax_element(values.begin(), values.end());
    return exactly(as_sequence({op == "min" ? *least : *greatest}));
  }
  Sum sum;
  for (const double value : values) {
    sum.add(value);
  }
  return within(as_sequence({sum.value()}), {sum.tolerance()});
}

Case reduce_case(Sample sample, const std::string& op = "") {
  Case test = case_for(std::move(sample), npy_format, option("--op", op));
  test.expect = [op](const Case& self) { return reduced(self.input().values, op); };
  const auto of = [op](const std::function<void(std::vector<double>&)>& change) {
    return [=](const Case& self) {
      std::vector<double> values = self.input().values;
      change(values);
      return reduced(values, op).grid;
    };
  };
  test.mistakes = {{"zero_as_identity",
                    "A 0 takes part that is not in the input. Start a minimum from INFINITY, and a "
                    "maximum from -INFINITY.",
                    of([](std::vector<double>& values) { values.push_back(0); })}};
  test.mistakes.push_back({"flt_min_as_identity",
                           "FLT_MIN is the least float above 0. Start a maximum from -INFINITY.",
                           of([](std::vector<double>& values) { values.push_back(FLT_MIN); })});
  for (const size_t tile : {8192, 256}) {
    test.mistakes.push_back(
        {"first_tile_only",
         cat("This is the result for the first ", tile,
             " values alone. The work-groups' results must be combined too, in another launch."),
         of([tile](std::vector<double>& values) {
           values.resize(std::min(values.size(), tile));
         })});
  }
  return test;
}

}  // namespace

Spec reduce_spec(Inputs& inputs) {
  const Stage one = {
      "one work-group",
      {reduce_case(inputs.integers({1}, 1, 9)), reduce_case(inputs.integers({2}, 1, 9)),
       simulated(reduce_case(inputs.integers({37}, 1, 99))),
       reduce_case(inputs.reals({5, 7}, -1, 1), "sum"),
       reduce_case(inputs.integers({256}, 1, 99))}};
  Stage many = {"many work-groups"};
  for (const size_t length : {257, 8192, 8200, 65537, 300007}) {
    many.cases.push_back(reduce_case(inputs.integers({length}, 1, 50)));
    many.cases.back().simulate = length == 8200;
  }
  Stage extremes = {
      "min and max",
      {reduce_case(inputs.reals({37}, 1, 9), "min"), reduce_case(inputs.reals({37}, -9, -1), "max"),
       reduce_case(inputs.reals({70001}, 1e30, 3e38), "min"),
       reduce_case(inputs.reals({3, 5, 4099}, -3e38, -1e30), "max")}};

  Inputs later = inputs;  // A copy, so that a seed keeps the cases after these.
  for (const char* op : {"min", "max"}) {
    extremes.cases.insert(extremes.cases.end() - 2, reduce_case(later.reals({131}, -9, 9), op));
  }

  Spec spec = {{one, many, extremes}, reduce_case(inputs.array("chelsea.png"), "max")};
  spec.workload = [inputs](Scale scale) {
    return Workload{reduce_case(Inputs(inputs).integers({length_at(scale)}, 0, 1)),
                    4 * length_at(scale)};
  };
  spec.size_for_small_groups = 65537;  // Which takes three launches there.
  spec.count_limits = {{Measure::bytes_loaded, per_value(6),
                        "Partial results go through global memory. Combine a work-group's values "
                        "in a __local array, and write just one."},
                       coalesced_loads(per_32_values(10)),
                       {Measure::local_passes, per_32_values(13),
                        "Too few lanes of each warp are at work. In a tree, the first half of the "
                        "work-items combine a pair at once, then the first quarter, and so on."}};
  return spec;
}

}  // namespace tutor
