// mirror: left and right swapped, or top and bottom.
#include <algorithm>

#include "tutor/course/cases/spec.hpp"

namespace tutor {
namespace {

Grid mirrored(const Grid& input, bool vertical) {
  return make_like(input, [&](int x, int y, int channel) {
    return vertical ? input.at(x, input.height - 1 - y, channel)
                    : input.at(input.width - 1 - x, y, channel);
  });
}

// An empty axis leaves the option out.
Case mirror_case(Sample sample, const std::string& axis) {
  Case test = case_for(std::move(sample), png_format);
  if (!axis.empty()) {
    test.options = {"--axis", axis};
  }
  const bool vertical = axis == "vertical";
  test.expect = [=](const Case& self) { return eight_bit(mirrored(self.input(), vertical)); };
  test.mistakes = {
      {"wrong_axis",
       "The picture is flipped along the other axis. Horizontal swaps left and right, vertical "
       "swaps top and bottom.",
       [=](const Case& self) { return mirrored(self.input(), !vertical); }},
      {"both_axes", "The picture is flipped along both axes. Flip only the one that is asked for.",
       [](const Case& self) { return mirrored(mirrored(self.input(), true), false); }},
  };
  return test;
}

Stage axis_stage(Inputs& inputs, const std::string& name, const std::string& axis) {
  Stage stage = {name};
  for (const Size size : awkward_sizes) {
    stage.cases.push_back(mirror_case(inputs.noise(size), axis));
  }
  stage.cases.push_back(simulated(mirror_case(inputs.noise(ragged_size), name)));
  if (inputs.for_fast_kernel()) {  // Either side of a vector, and of a work-group of vectors.
    for (const int width : {4, 7, 8, 10, 511, 512, 513}) {
      stage.cases.push_back(mirror_case(inputs.noise({width, 3}), axis));
      stage.cases.back().simulate = width == 7 || width == 8;
    }
    // A vector of 16 and a tail, before the large cases, so that its mistakes can be traced.
    const auto wider = std::find_if(stage.cases.begin(), stage.cases.end(),
                                    [](const Case& test) { return test.input().width > 23; });
    stage.cases.insert(wider, mirror_case(Inputs(inputs).noise({23, 5}), axis));
  }
  return stage;
}

}  // namespace

Spec mirror_spec(Inputs& inputs) {
  Stage horizontal = axis_stage(inputs, "horizontal", "");
  horizontal.cases.push_back(mirror_case(inputs.noise({32, 16}), ""));
  horizontal.cases.push_back(mirror_case(inputs.picture("chelsea.png"), ""));
  return {{horizontal, axis_stage(inputs, "vertical", "vertical")},
          mirror_case(inputs.picture("coffee.png"), ""),
          TimedCase{inputs.noise(timed_tile).grid,
                    [](Sample sample) { return mirror_case(std::move(sample), ""); }, 8},
          {coalesced_stores(),
           {Measure::working_warps, per_32_pixels(0.75),
            "With one pixel each, the work-items have too few loads in flight to hide the memory's "
            "latency. Give each of them four."}}};
}

}  // namespace tutor
