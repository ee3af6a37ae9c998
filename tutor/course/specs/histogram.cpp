// histogram: how many pixels have each level, in R, in G and in B.
#include "common/io/histogram.hpp"

#include <cmath>

#include "tutor/base/text.hpp"
#include "tutor/course/cases/spec.hpp"

namespace tutor {
namespace {

constexpr int level_count = 256;

Grid counted(const Grid& picture) {
  Grid counts(level_count, 3, 1);
  for (size_t i = 0; i < picture.values.size(); ++i) {
    if (const auto channel = static_cast<int>(i % 4); channel != alpha) {
      ++counts.at(static_cast<int>(picture.values[i]), channel);
    }
  }
  return counts;
}

std::vector<Mistake> histogram_mistakes() {
  // `count` gets the right counts.
  const auto with = [](double (*count)(const Grid& right, int level, int channel)) {
    return [=](const Case& test) {
      const Grid right = counted(test.input());
      return make_like(right,
                       [&](int level, int channel, int) { return count(right, level, channel); });
    };
  };
  const std::string layout = " The count of a level is at 256 * channel + level.";
  return {
      {"interleaved", "The counts of R, G and B alternate." + layout,
       with([](const Grid& right, int level, int channel) {
         const int position = channel * level_count + level;
         return right.at(position / 3, position % 3);
       })},
      {"one_row", "All three channels are counted into red's row." + layout,
       with([](const Grid& right, int level, int channel) {
         return channel == 0 ? right.at(level, 0) + right.at(level, 1) + right.at(level, 2) : 0;
       })},
      {"first_channel_only",
       "Only the first 256 counts arrive. There are 768, more than a group has work-items: each "
       "must clear and hand in several.",
       with([](const Grid& right, int level, int channel) {
         return channel == 0 ? right.at(level, 0) : 0;
       })},
      {"narrow_count", "The counts wrap around at 65,536. Count in uint.",
       with([](const Grid& right, int level, int channel) {
         return std::fmod(right.at(level, channel), 65536);
       })},
  };
}

Case histogram_case(Sample sample) {
  Case test = case_for(std::move(sample), png_format);
  static const Format as_plot =
      npy_shown_as([](const Grid& counts) { return common::plot_histogram(to_array(counts)); });
  test.output = &as_plot;
  test.expect = [](const Case& self) {
    return Expected{counted(self.input()), [](size_t) { return 0.0; }};
  };
  test.mistakes = histogram_mistakes();
  return test;
}

// Every work-item wants the same three counts at once.
Sample one_colour(Inputs& inputs, Size size) {
  const Grid pixel = inputs.opaque_noise({1, 1}).grid;
  return {cat(size.width, "x", size.height, " pixels of one colour"),
          make_grid(size.width, size.height, 4,
                    [&](int, int, int part) { return pixel.values[part]; })};
}

}  // namespace

Spec histogram_spec(Inputs& inputs) {
  const Stage small = {
      "small pictures",
      {histogram_case(inputs.noise({1, 1})), histogram_case(inputs.noise({5, 1})),
       simulated(histogram_case(one_colour(inputs, ragged_size))),
       histogram_case(inputs.noise({16, 16})), histogram_case(inputs.noise({3, 257}))}};
  // A race between groups shows only if there are two, even at 64 pixels for each work-item.
  const Stage large = {
      "many work-groups",
      {simulated(histogram_case(inputs.noise({131, 127}))),
       histogram_case(inputs.noise({33001, 1})), histogram_case(inputs.picture("chelsea.png")),
       histogram_case(one_colour(inputs, {521, 383}))}};
  return {{small, large}, histogram_case(inputs.picture("chelsea.png"))};
}

}  // namespace tutor
