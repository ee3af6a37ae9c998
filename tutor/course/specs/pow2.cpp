// pow2: each value squared, to within one unit in the last place.
#include <cfloat>
#include <cmath>

#include "tutor/course/cases/spec.hpp"

namespace tutor {
namespace {

Grid each_value(const Case& test, double (*change)(double)) {
  const Grid& input = test.input();
  return make_like(input, [&](int x, int y, int channel) {
    return static_cast<float>(change(input.at(x, y, channel)));
  });
}

Expected squares(const Case& test) {
  const Grid grid = each_value(test, [](double value) { return value * value; });
  const auto one_ulp = [values = grid.values](size_t index) {
    const double value = values[index];
    return std::isfinite(value) ? std::ldexp(FLT_EPSILON, std::ilogb(std::fmax(value, FLT_MIN)))
                                : 0.0;
  };
  const auto flushed = [values = grid.values](const Grid& got, size_t index) {
    return values[index] < FLT_MIN && got.values[index] == 0;
  };
  return {grid, one_ulp, flushed};
}

Case pow2_case(Sample sample) {
  Case test = case_for(std::move(sample), npy_format);
  test.expect = squares;
  const auto with = [](double (*change)(double)) {
    return [=](const Case& wrong) { return each_value(wrong, change); };
  };
  test.mistakes = {
      {"doubled", "Each value is doubled. Its square is the value times itself.",
       with([](double value) { return 2 * value; })},
      {"power_of_two",
       "This is 2 to the power of each value. Wanted is the value to the power of 2.",
       with([](double value) { return std::exp2(value); })},
      {"truncated_to_int", "Each value passes through an int, which drops its fraction.",
       with([](double value) { return std::trunc(value) * std::trunc(value); })},
  };
  return test;
}

Sample extremes() {
  Grid grid(std::vector<size_t>{8});
  grid.values = {0, -1, 0x1p-70, 0x1p-100, 0x1.8p63, -0x1p100, HUGE_VAL, NAN};
  return {"tiny, huge and infinite values", grid};
}

}  // namespace

Spec pow2_spec(Inputs& inputs) {
  Stage results = {"results",
                   {pow2_case(inputs.integers({1}, 3, 9)), pow2_case(inputs.integers({4}, 3, 20)),
                    simulated(pow2_case(inputs.reals({37}, -10, 10))), pow2_case(extremes())}};
  for (const std::vector<size_t>& shape : std::vector<std::vector<size_t>>{
           {1, 7}, {7, 1}, {2, 3, 5}, {255}, {256}, {257}, {3, 1031}, {521, 383}}) {
    results.cases.push_back(pow2_case(inputs.reals(shape, -1000, 1000)));
  }
  results.cases.push_back(pow2_case(inputs.array("chelsea.png")));
  Spec spec = {
      {{"platform and device", {}, {"clGetDeviceIDs"}},
       {"context and queue", {}, {"clCreateCommandQueue", "clCreateCommandQueueWithProperties"}},
       {"program and kernel", {}, {"clCreateKernel", "clCreateKernelsInProgram"}},
       {"buffers", {}, {"clCreateBuffer", "clCreateImage"}},
       {"launch", {}, {"clEnqueueNDRangeKernel", "clEnqueueTask"}},
       results},
      pow2_case(inputs.array("chelsea.png")),
      TimedCase{inputs.reals({timed_tile.height, timed_tile.width}, -1000, 1000).grid, pow2_case,
                8}};
  if (inputs.for_fast_kernel()) {  // Its host steps are given, and earn no marks.
    Stage tails = {"tails"};
    for (const size_t count : {2, 7, 8, 1023, 1024, 1025}) {
      tails.cases.push_back(pow2_case(inputs.reals({count}, -10, 10)));
      tails.cases.back().simulate = count < 10;
    }
    spec.stages = {results, tails};
  }
  return spec;
}

}  // namespace tutor
