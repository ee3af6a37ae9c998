// opticalflow: the change in brightness times the gradient's direction, as four parts.
#include <algorithm>
#include <array>
#include <cmath>

#include "common/io/flow.hpp"
#include "tutor/base/text.hpp"
#include "tutor/course/cases/spec.hpp"

namespace tutor {
namespace {

// The defaults are the contract's. Each known mistake changes one member.
struct Flow {
  double scale = 1;
  int offset = 1;
  double lambda = 0.01;
  double threshold = 0;
  std::array<double, 3> grey_weights = {1, 1, 1};
  double curr_gradient_weight = 1;
  Edge edge = Edge::clamp;
  double least_part = 0;
};

Grid flow_of(const Case& test, const Flow& how) {
  const auto grey = [&](size_t frame, int x, int y) {
    double sum = 0;
    for (int channel = 0; channel < 3; ++channel) {
      sum += how.grey_weights[channel] * sample(test.input(frame), x, y, channel, how.edge);
    }
    return sum / 765;
  };
  const auto both = [&](int x, int y) {
    return grey(0, x, y) + how.curr_gradient_weight * grey(1, x, y);
  };
  return make_like(test.input(), [&](int x, int y, int part) {
    const double gx = both(x + how.offset, y) - both(x - how.offset, y);
    const double gy = both(x, y + how.offset) - both(x, y - how.offset);
    const double factor =
        how.scale * (grey(0, x, y) - grey(1, x, y)) / std::sqrt(gx * gx + gy * gy + how.lambda);
    if (std::hypot(factor * gx, factor * gy) < how.threshold) {
      return 0.0;
    }
    return std::max(how.least_part, factor * (part < 2 ? gx : gy) * (part % 2 == 0 ? 1 : -1));
  });
}

Expected expect_flow(const Case& test, const Flow& how) {
  const double tolerance = 1e-4 * how.scale;
  Expected expected = {flow_of(test, how), [tolerance](size_t) { return tolerance; }};
  if (how.threshold > 0) {
    const auto with_threshold = [&](double threshold) {
      Flow moved = how;
      moved.threshold = threshold;
      return Expected{flow_of(test, moved), expected.tolerance};
    };
    expected.also_accepts = [lower = with_threshold(how.threshold - tolerance),
                             higher = with_threshold(how.threshold + tolerance)](const Grid& got,
                                                                                 size_t index) {
      return lower.accepts(got, index) || higher.accepts(got, index);
    };
  }
  return expected;
}

std::vector<Mistake> opticalflow_mistakes(const Flow& right) {
  const auto with = [&right](void (*change)(Flow&)) {
    return [how = changed_by(change, right)](const Case& test) { return flow_of(test, how); };
  };
  return {
      {"reversed", "Every motion points backwards. The change in brightness is prev - curr.",
       with([](Flow& how) { how.scale = -how.scale; })},
      {"one_gradient", "Only PREV's gradient is used. Add the gradients of both frames.",
       with([](Flow& how) { how.curr_gradient_weight = 0; })},
      {"first_channel_only", "Red alone is taken as the brightness. Use the mean of R, G and B.",
       with([](Flow& how) {
         how.grey_weights = {3, 0, 0};
       })},
      {"sum_for_mean", "The brightness is R + G + B. Divide it by 3.", with([](Flow& how) {
         how.grey_weights = {3, 3, 3};
       })},
      {"edge_zero", "Pixels beyond the edge count as 0. The addressing mode must be CLAMP_TO_EDGE.",
       with([](Flow& how) { how.edge = Edge::zero; })},
      {"negative_parts", "A float image keeps negative values. Raise each part to 0 with fmax.",
       with([](Flow& how) { how.least_part = -HUGE_VAL; })},
      {"scale_ignored", "The motion is not multiplied by the scale.",
       with([](Flow& how) { how.scale = 1; })},
      {"offset_ignored", "The gradient looks one pixel to each side, whatever --offset says.",
       with([](Flow& how) { how.offset = 1; })},
      {"threshold_ignored", "Motions shorter than the threshold are kept. They must become 0.",
       with([](Flow& how) { how.threshold = 0; })},
  };
}

// Options at their defaults are left out.
Case flow_case(Sample prev, Sample curr, const Flow& how = {}) {
  Case test = {prev.name == curr.name ? "two frames of " + prev.name
                                      : cat(prev.name, " ", curr.name)};
  test.inputs = {{"prev.png", &png_format, std::move(prev.grid)},
                 {"curr.png", &png_format, std::move(curr.grid)}};
  static const Format in_colours =
      npy_shown_as([](const Grid& flow) { return common::colour_flow(to_array(flow)); });
  test.output = &in_colours;
  const auto add_option = [&](const char* name, double value, double usual) {
    if (value != usual) {
      test.options.insert(test.options.end(), {name, cat(value)});
    }
  };
  const Flow usual;
  add_option("--scale", how.scale, usual.scale);
  add_option("--offset", how.offset, usual.offset);
  add_option("--lambda", how.lambda, usual.lambda);
  add_option("--threshold", how.threshold, usual.threshold);
  test.expect = [how](const Case& self) { return expect_flow(self, how); };
  test.mistakes = opticalflow_mistakes(how);
  return test;
}

}  // namespace

Spec opticalflow_spec(Inputs& inputs) {
  const auto noise_case = [&](Size size, const Flow& how = {}) {
    Sample prev = inputs.noise(size);
    return flow_case(std::move(prev), inputs.noise(size), how);
  };
  const auto fish_case = [&](const Flow& how) {
    return flow_case(inputs.picture("fish_prev.png"), inputs.picture("fish_curr.png"), how);
  };
  const Stage motion = {"motion",
                        {noise_case({3, 1}), noise_case({1, 3}), noise_case({1, 1}),
                         noise_case({13, 7}), simulated(noise_case(ragged_size)),
                         noise_case({257, 3}), noise_case({3, 257}), fish_case({})}};
  const Stage settings = {
      "scale, offset and lambda",
      {noise_case({5, 3}, {40}), noise_case({13, 7}, {1, 3}), noise_case({13, 7}, {1, 1, 0.5}),
       simulated(noise_case({5, 3}, {0.25, 20, 1e-4})),
       noise_case({97, 61}, {inputs.integer(2, 99) / 4.0, inputs.integer(2, 9), 1e-4})}};
  const Stage threshold = {"threshold",
                           {noise_case({13, 7}, {1, 1, 0.01, 0.15}),
                            noise_case({33, 31}, {8, 2, 0.01, 1.5}), fish_case({3, 2, 0.01, 0.1})}};
  return {{motion, settings, threshold}, fish_case({})};
}

}  // namespace tutor
