// negaposi: 255 - v in R, G and B; alpha kept.
#include "tutor/course/cases/spec.hpp"

namespace tutor {
namespace {

Grid negative_picture(const Grid& input, double white, double (*new_alpha)(double)) {
  return make_like(input, [&](int x, int y, int channel) {
    const double value = input.at(x, y, channel);
    return channel == alpha ? new_alpha(value) : static_cast<int>(white - value) & 255;
  });
}

double kept(double value) {
  return value;
}

Case negaposi_case(Sample sample) {
  Case test = case_for(std::move(sample), png_format);
  test.expect = [](const Case& self) {
    return eight_bit(negative_picture(self.input(), 255, kept));
  };
  const auto with = [](double white, double (*new_alpha)(double)) {
    return [=](const Case& self) { return negative_picture(self.input(), white, new_alpha); };
  };
  test.mistakes = {
      {"alpha_inverted", "Alpha is inverted along with the colours. Copy it as it is.",
       with(255, [](double value) { return 255 - value; })},
      {"alpha_lost", "Alpha is set to 255. Copy it from the input.",
       with(255, [](double) { return 255.0; })},
      {"from_256", "This is 256 - v, or -v. The brightest level is 255.", with(256, kept)},
  };
  return test;
}

}  // namespace

Spec negaposi_spec(Inputs& inputs) {
  const Stage whole = {
      "whole work-groups",
      {negaposi_case(inputs.noise({16, 16})), negaposi_case(inputs.noise({64, 32}))}};
  Stage any = {"any size"};
  for (const Size size : awkward_sizes) {
    any.cases.push_back(negaposi_case(inputs.noise(size)));
  }
  any.cases.push_back(simulated(negaposi_case(inputs.noise(ragged_size))));
  any.cases.push_back(simulated(negaposi_case(inputs.noise({1, 257}))));
  if (inputs.for_fast_kernel()) {  // Tails of 2 and 3, and a work-group of vectors with no tail.
    any.cases.push_back(simulated(negaposi_case(inputs.noise({3, 2}))));
    any.cases.push_back(simulated(negaposi_case(inputs.noise({31, 33}))));
    any.cases.push_back(negaposi_case(inputs.noise({32, 32})));
    any.cases.push_back(negaposi_case(inputs.noise({41, 25})));
  }
  any.cases.push_back(negaposi_case(inputs.picture("chelsea.png")));
  return {{whole, any},
          negaposi_case(inputs.picture("chelsea.png")),
          TimedCase{inputs.noise(timed_tile).grid, negaposi_case, 8}};
}

}  // namespace tutor
