// sort: all values in ascending order.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>

#include "tutor/course/cases/arrays.hpp"

namespace tutor {
namespace {

template <typename Key>
Grid sorted_by(const Case& test, const Key& key) {
  std::vector<double> values = test.input().values;
  std::stable_sort(values.begin(), values.end(),
                   [&](double a, double b) { return key(a) < key(b); });
  return as_sequence(std::move(values));
}

std::uint32_t bits_of(double value) {
  const auto real = static_cast<float>(value);
  std::uint32_t bits = 0;
  std::memcpy(&bits, &real, sizeof(bits));
  return bits;
}

Case sort_case(Sample sample) {
  Case test = case_for(std::move(sample), npy_format);
  test.expect = [](const Case& self) {
    return exactly(sorted_by(self, [](double value) { return value; }));
  };
  const auto flipping = [](std::uint32_t flipped) {
    return [=](const Case& self) {
      return sorted_by(self, [=](double value) { return bits_of(value) ^ flipped; });
    };
  };
  test.mistakes = {{"raw_bits",
                    "The floats are sorted by their bits as they stand, which puts the negative "
                    "ones last. Flip the bits first.",
                    flipping(0)},
                   {"negatives_reversed",
                    "The negative values are in descending order. Their bits grow with their "
                    "magnitude, so flip all of them, not only the sign.",
                    flipping(0x80000000)}};
  return test;
}

Sample extreme_keys() {
  return {"zeros, tiny, huge and infinite values",
          as_sequence({0, HUGE_VAL, -0.0, FLT_MAX, -FLT_MIN, 1, -HUGE_VAL, 0x1p-149, -FLT_MAX,
                       FLT_MIN, -1, HUGE_VAL})};
}

}  // namespace

Spec sort_spec(Inputs& inputs) {
  const Stage positive = {
      "positive values",
      {sort_case(inputs.reals({1}, 1, 9)), simulated(sort_case(inputs.reals({37}, 1, 999))),
       sort_case(inputs.integers({16, 16}, 1, 9))}};
  const Stage any = {"any sign",
                     {sort_case(inputs.reals({67}, -99, 99)), sort_case(extreme_keys())}};
  Stage many = {"many work-groups"};
  for (const size_t length :
       {1921, 3840, 12289, 300007}) {  // The last has more tiles than a group has work-items.
    many.cases.push_back(sort_case(inputs.reals({length}, -1000, 1000)));
  }
  many.cases.push_back(sort_case(inputs.integers({9001}, -1, 1)));
  if (inputs.for_fast_kernel()) {  // Whole tiles, from a copy, so that a seed keeps the demo.
    many.cases.insert(many.cases.begin(), sort_case(Inputs(inputs).reals({769}, -1000, 1000)));
    many.cases.push_back(sort_case(Inputs(inputs).reals({28416}, -1, 1)));
    many.cases.push_back(sort_case(Inputs(inputs).integers({70001}, 7, 7)));
  }

  Spec spec = {{positive, any, many}, sort_case(inputs.reals({300}, -9, 9))};
  spec.size_for_schedules = 769;
  spec.size_for_wide_schedule = 1921;
  // A part of the usual length, as every value is moved many times.
  spec.workload = [inputs](Scale scale) {
    const size_t length = length_at(scale) / (inputs.for_fast_kernel() ? 2 : 4);
    return Workload{sort_case(Inputs(inputs).reals({length}, -1000, 1000)), 8 * length};
  };
  spec.count_limits = {{Measure::bytes_loaded, per_value(200) / 4,
                        "The keys go through global memory too many times. Sort by a digit of "
                        "several bits in each pass."},
                       coalesced_array_stores(per_32_values(48) / 4)};
  spec.fast_count_limits = {
      {Measure::bytes_loaded, per_value(29) / 2,
       "The keys are read too often. Count the digits of all four passes in one launch, and let "
       "each pass read its tile once. Count another tile only if it is late."},
      coalesced_array_stores(per_32_values(40) / 2)};
  return spec;
}

}  // namespace tutor
