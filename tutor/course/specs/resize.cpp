// resize: the input at each output pixel's centre, linear or nearest, edges clamped.
#include <algorithm>
#include <cmath>

#include "tutor/base/text.hpp"
#include "tutor/course/cases/spec.hpp"

namespace tutor {
namespace {

// Where output pixel number `pixel` looks, along a side that goes from `from` to `to` pixels.
using Mapping = double (*)(int pixel, double from, double to);

// The defaults of the last two are the contract. Each known mistake changes one member.
struct Resizing {
  Size size;
  bool linear = true;
  bool flip = false;
  Mapping mapping = [](int pixel, double from, double to) { return (pixel + 0.5) * from / to; };
  Edge edge = Edge::clamp;
};

std::pair<double, double> source_of(const Grid& input, const Resizing& how, int x, int y) {
  return {how.mapping(x, input.width, how.size.width),
          how.mapping(how.flip ? how.size.height - 1 - y : y, input.height, how.size.height)};
}

int pixel_at(double position) {
  return static_cast<int>(std::floor(position));
}

Grid resized(const Grid& input, const Resizing& how) {
  return make_grid(how.size.width, how.size.height, 4, [&](int x, int y, int channel) {
    const auto [u, v] = source_of(input, how, x, y);
    if (!how.linear) {
      return sample(input, pixel_at(u), pixel_at(v), channel, how.edge);
    }
    double sum = 0;  // A pixel's weight falls from 1 at its centre to 0 at its neighbour's.
    for (int j = pixel_at(v - 0.5); j <= pixel_at(v + 0.5); ++j) {
      for (int i = pixel_at(u - 0.5); i <= pixel_at(u + 0.5); ++i) {
        sum += (1 - std::abs(i + 0.5 - u)) * (1 - std::abs(j + 0.5 - v)) *
               sample(input, i, j, channel, how.edge);
      }
    }
    return sum;
  });
}

Expected expect_resized(const Grid& input, const Resizing& how) {
  if (how.linear) {
    return eight_bit(resized(input, how), 2, 2);
  }
  Expected expected = eight_bit(resized(input, how));
  expected.also_accepts = [input, how](const Grid& got, size_t index) {
    const Place place = place_of(got, index);
    const auto [u, v] = source_of(input, how, place.x, place.y);
    for (const double near_v : {v - 1e-3, v + 1e-3}) {
      for (const double near_u : {u - 1e-3, u + 1e-3}) {
        if (got.values[index] == sample(input, pixel_at(near_u), pixel_at(near_v), place.channel)) {
          return true;
        }
      }
    }
    return false;
  };
  return expected;
}

std::vector<Mistake> resize_mistakes(const Resizing& right) {
  const auto with = [&right](void (*change)(Resizing&)) {
    return
        [how = changed_by(change, right)](const Case& test) { return resized(test.input(), how); };
  };
  return {
      {"corner_for_centre",
       "The input is sampled at each output pixel's corner. Its centre lies at (x + 0.5, y + 0.5).",
       with([](Resizing& how) {
         how.mapping = [](int pixel, double from, double to) { return pixel * from / to; };
       })},
      {"half_added_late", "The half pixel is added after scaling. Add it first, then scale.",
       with([](Resizing& how) {
         how.mapping = [](int pixel, double from, double to) { return pixel * from / to + 0.5; };
       })},
      {"integer_scale", "The sizes are divided as integers. Convert them to float first.",
       with([](Resizing& how) {
         how.mapping = [](int pixel, double from, double to) {
           return (pixel + 0.5) * std::floor(from / to);
         };
       })},
      {"wrong_filter", "The sampler's filter mode is not the one that --sampling asks for.",
       with([](Resizing& how) { how.linear = !how.linear; })},
      {"wrong_flip", "The picture is upside down. It must be flipped only with --flip.",
       with([](Resizing& how) { how.flip = !how.flip; })},
      {"edge_zero",
       "The edges fade into the border colour. The addressing mode must be CLAMP_TO_EDGE, not "
       "CLAMP.",
       with([](Resizing& how) { how.edge = Edge::zero; })},
  };
}

// No size and an empty `sampling` leave those options out.
Case resize_case(Sample sample, std::optional<Size> size, const std::string& sampling,
                 bool flip = false) {
  Case test = case_for(std::move(sample), png_format);
  if (size) {
    test.options = {"--size", cat(size->width, "x", size->height)};
  }
  if (!sampling.empty()) {
    test.options.insert(test.options.end(), {"--sampling", sampling});
  }
  if (flip) {
    test.options.emplace_back("--flip");
  }
  const Size half = {std::max(test.input().width / 2, 1), std::max(test.input().height / 2, 1)};
  const Resizing how = {size.value_or(half), sampling != "nearest", flip};
  test.expect = [how](const Case& self) { return expect_resized(self.input(), how); };
  test.mistakes = resize_mistakes(how);
  return test;
}

Stage sampling_stage(Inputs& inputs, const std::string& sampling) {
  const Size any_size = {inputs.integer(20, 90), inputs.integer(20, 90)};
  return {sampling,
          {resize_case(inputs.noise({1, 1}), Size{3, 2}, sampling),
           resize_case(inputs.noise({5, 1}), Size{7, 1}, sampling),
           resize_case(inputs.noise({1, 5}), Size{1, 3}, sampling),
           resize_case(inputs.noise({13, 7}), Size{1, 1}, sampling),
           simulated(resize_case(inputs.noise({7, 13}), ragged_size, sampling)),
           resize_case(inputs.noise({32, 16}), std::nullopt, sampling),
           resize_case(inputs.noise({33, 31}), any_size, sampling),
           resize_case(inputs.noise({2053, 3}), Size{1531, 2}, sampling),
           resize_case(inputs.picture("chelsea.png"), Size{521, 383}, sampling)}};
}

}  // namespace

Spec resize_spec(Inputs& inputs) {
  const Stage nearest = sampling_stage(inputs, "nearest");
  Stage linear = sampling_stage(inputs, "linear");
  linear.cases.insert(linear.cases.begin() + 2,
                      resize_case(inputs.noise({1, 7}), std::nullopt, ""));
  const Stage flip = {"flip",
                      {resize_case(inputs.noise({1, 2}), Size{2, 2}, "nearest", true),
                       simulated(resize_case(inputs.noise({13, 9}), ragged_size, "", true)),
                       resize_case(inputs.picture("chelsea.png"), std::nullopt, "", true)}};
  return {{nearest, linear, flip}, resize_case(inputs.picture("coffee.png"), Size{360, 400}, "")};
}

}  // namespace tutor
