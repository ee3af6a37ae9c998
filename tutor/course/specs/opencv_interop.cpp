// opencv_interop: the effect inside the ROI; the rest unchanged; opaque.
#include "tutor/course/cases/effect.hpp"

namespace tutor {
namespace {

using common::Roi;

// The effect on rows of the ROI's width that follow each other without a gap.
Grid without_step(const Grid& input, const std::string& effect, const Roi& roi) {
  Grid one_row(input.width * input.height, 1, 4);
  one_row.values = input.values;
  Grid output = input;
  output.values =
      with_effect(one_row, effect, {roi.y * input.width + roi.x, 0, roi.width * roi.height, 1})
          .values;
  return output;
}

Case interop_case(Sample sample, const std::string& effect, const std::optional<Roi>& option = {}) {
  const Roi roi = roi_or_all(option, sample.grid);
  const Roi all = roi_or_all({}, sample.grid);
  Case test = effect_case(with_roi(case_for(std::move(sample), png_format), option), effect, roi);
  const auto inside = [&effect](const Roi& region) {
    return [=](const Case& self) { return with_effect(self.input(), effect, region); };
  };
  test.mistakes.insert(
      test.mistakes.end(),
      {{"roi_ignored", "The whole picture has changed. Take rows, cols and offset from the view.",
        inside(all)},
       {"offset_ignored",
        "The effect lies in the top-left corner. A view's handle is its parent's whole buffer: add "
        "its offset.",
        inside({0, 0, roi.width, roi.height})},
       {"sides_swapped", "Rows and cols are swapped. The kernel takes rows first.",
        inside({roi.x, roi.y, roi.height, roi.width})},
       {"step_ignored",
        "Rows are taken to be 3 * cols bytes apart. They are the view's step apart.",
        [=](const Case& self) { return without_step(self.input(), effect, roi); }}});
  return test;
}

}  // namespace

Spec opencv_interop_spec(Inputs& inputs) {
  const Stage whole = {"whole picture",
                       {interop_case(inputs.opaque_noise({1, 1}), ""),
                        interop_case(inputs.opaque_noise({5, 5}), "negaposi"),
                        simulated(interop_case(inputs.noise({17, 17}), "grayscale"))}};
  const Roi anywhere = inputs.roi();
  const Stage roi = {
      "ROI",
      {interop_case(inputs.opaque_noise({9, 9}), "", Roi{3, 2, 5, 3}),
       simulated(interop_case(inputs.opaque_noise({23, 9}), "negaposi", Roi{5, 4, 18, 5})),
       interop_case(inputs.opaque_noise({3, 257}), "negaposi"),
       interop_case(inputs.opaque_noise({97, 61}), "negaposi", anywhere),
       interop_case(inputs.picture("chelsea.png"), "grayscale", Roi{101, 53, 257, 200})}};
  return {{whole, roi},
          interop_case(inputs.picture("coffee.png"), "negaposi", Roi{150, 40, 320, 320})};
}

}  // namespace tutor
