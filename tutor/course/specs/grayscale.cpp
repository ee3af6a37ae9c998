// grayscale: (R + G + B) / 3, rounded down, inside the ROI; the rest unchanged; opaque.
#include <cmath>

#include "tutor/course/cases/spec.hpp"

namespace tutor {
namespace {

using common::Roi;
using Grey = double (*)(double red, double green, double blue);

double mean(double red, double green, double blue) {
  return std::floor((red + green + blue) / 3);
}

double luma(double red, double green, double blue) {
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

// `step` is how many pixels apart the ROI's rows are taken to be.
Grid greyed(const Grid& input, const Roi& roi, Grey grey, int step) {
  Grid output = make_like(input, [&](int x, int y, int channel) {
    return channel == alpha ? 255 : input.at(x, y, channel);
  });
  for (int y = 0; y < roi.height; ++y) {
    for (int x = 0; x < roi.width; ++x) {
      double* pixel = &output.values[output.index(roi.x + x + y * step, roi.y)];
      pixel[0] = pixel[1] = pixel[2] = grey(pixel[0], pixel[1], pixel[2]);
    }
  }
  return output;
}

std::vector<Mistake> grayscale_mistakes(const Roi& roi, const Roi& all) {
  const auto with = [&all](const Roi& region, Grey grey, int step = 0) {
    return [region, grey, step = step != 0 ? step : all.width](const Case& test) {
      return greyed(test.input(), region, grey, step);
    };
  };
  const std::string unweighted =
      "The channels are weighted, as for luma. This exercise wants their plain mean.";
  return {
      {"narrow_sum", "The sum R + G + B overflows a uchar before it is divided. Add them as int.",
       with(roi,
            [](double r, double g, double b) { return mean(std::fmod(r + g + b, 256), 0, 0); })},
      {"divided_first",
       "Each channel is divided by 3 before adding, which drops three remainders. Add first.",
       with(roi, [](double r, double g,
                    double b) { return mean(r, 0, 0) + mean(g, 0, 0) + mean(b, 0, 0); })},
      {"rounded_to_nearest",
       "The mean is rounded to nearest. Round it down, as integer division does.",
       with(roi, [](double r, double g, double b) { return (r + g + b) / 3; })},
      {"weighted_mean", unweighted, with(roi, luma)},
      {"weighted_mean", unweighted,
       with(roi, [](double r, double g, double b) { return std::floor(luma(r, g, b)); })},
      {"roi_ignored", "The whole picture is grey. Only the ROI may change.", with(all, mean)},
      {"offset_ignored",
       "The grey rectangle has the right size, but lies in the top-left corner. Add the offset.",
       with({0, 0, roi.width, roi.height}, mean)},
      {"step_ignored",
       "Rows are taken to be as long as the ROI's. They are a whole picture's row apart: that is "
       "the step.",
       with(roi, mean, roi.width)},
      {"offset_in_pixels",
       "The offset counts the ROI's x in pixels, not bytes. A pixel is 3 bytes.",
       with({roi.x / 3, roi.y, roi.width, roi.height}, mean)},
  };
}

Case grayscale_case(Sample sample, const std::optional<Roi>& option = std::nullopt) {
  Case test = with_roi(case_for(std::move(sample), png_format), option);
  const Roi roi = roi_or_all(option, test.input());
  test.expect = [roi](const Case& self) {
    return eight_bit(greyed(self.input(), roi, mean, self.input().width));
  };
  test.mistakes = grayscale_mistakes(roi, roi_or_all(std::nullopt, test.input()));
  return test;
}

}  // namespace

Spec grayscale_spec(Inputs& inputs) {
  Stage whole = {"whole picture"};
  for (const Size size : awkward_sizes) {
    whole.cases.push_back(grayscale_case(inputs.opaque_noise(size)));
  }
  whole.cases.push_back(simulated(grayscale_case(inputs.noise(ragged_size))));

  const Roi anywhere = inputs.roi();
  Stage roi = {"ROI",
               {grayscale_case(inputs.opaque_noise({3, 3}), Roi{1, 1, 1, 1}),
                grayscale_case(inputs.opaque_noise({13, 7}), Roi{3, 2, 7, 4}),
                grayscale_case(inputs.opaque_noise({13, 7}), Roi{0, 0, 1, 7}),
                simulated(grayscale_case(inputs.opaque_noise({23, 9}), Roi{5, 4, 18, 5})),
                grayscale_case(inputs.opaque_noise({97, 61}), anywhere),
                grayscale_case(inputs.picture("chelsea.png"), Roi{101, 53, 257, 200})}};
  if (inputs.for_fast_kernel()) {
    // An odd step starts the rows at every place in a block of 4 or 16 pixels. The widths lie
    // inside one block, hold whole blocks, and fill a work-group.
    for (const int width : {2, 16, 35, 512}) {
      roi.cases.push_back(
          grayscale_case(inputs.opaque_noise({width / 2 * 2 + 3, 17}), Roi{1, 1, width, 16}));
    }
    roi.cases.push_back(simulated(grayscale_case(inputs.opaque_noise({37, 3}), Roi{2, 0, 35, 3})));
  }
  return {{whole, roi},
          grayscale_case(inputs.picture("coffee.png"), Roi{150, 40, 320, 320}),
          TimedCase{inputs.opaque_noise(timed_tile).grid,
                    [](Sample sample) { return grayscale_case(std::move(sample)); }, 6},
          {{Measure::store_requests, per_32_pixels(2),
            "The pixels are stored byte by byte, as vstore3 and vstore4 of uchars do. Pack four "
            "pixels into three uints, and store those."},
           coalesced_stores()}};
}

}  // namespace tutor
