// merge: A over BASE, then B over that, on premultiplied colour; the files hold straight alpha.
#include <array>
#include <cmath>

#include "tutor/base/text.hpp"
#include "tutor/course/cases/spec.hpp"

namespace tutor {
namespace {

struct Corner {
  int x, y;
};

// Apart from the corners, the defaults are the contract. Each known mistake changes one member.
struct Merging {
  std::array<Corner, 3> corners;  // Of BASE, A and B.
  std::array<size_t, 3> order = {0, 1, 2};
  int direction = 1;
  Edge edge = Edge::zero;
  bool multiplies = true;
  bool divides = true;
};

Grid premultiplied(const Case& test, const Merging& how) {
  return make_like(test.input(), [&](int x, int y, int channel) {
    double merged = 0;
    for (const size_t layer : how.order) {
      const auto at = [&](int part) {
        return sample(test.input(layer), x - how.direction * how.corners[layer].x,
                      y - how.direction * how.corners[layer].y, part, how.edge);
      };
      const double cover = at(alpha) / 255;
      merged =
          at(channel) * (channel != alpha && how.multiplies ? cover : 1) + merged * (1 - cover);
    }
    return merged;
  });
}

Grid straight(const Grid& merged) {
  return make_like(merged, [&](int x, int y, int channel) {
    const double cover = merged.at(x, y, alpha) / 255;
    return merged.at(x, y, channel) / (channel == alpha || cover == 0 ? 1 : cover);
  });
}

// What counts is colour × alpha, so the fainter a pixel is, the further off its colour may be.
Expected expect_merged(const Case& test, const Merging& how) {
  const Grid merged = premultiplied(test, how);
  Expected expected = eight_bit(straight(merged), 1, 1);
  expected.also_accepts = [merged](const Grid& got, size_t index) {
    const Place place = place_of(got, index);
    const double shown = got.values[index] * got.at(place.x, place.y, alpha) / 255;
    return place.channel != alpha && std::abs(shown - merged.values[index]) <= 3;
  };
  return expected;
}

std::vector<Mistake> merge_mistakes(const Merging& right) {
  const auto with = [&right](void (*change)(Merging&)) {
    return [how = changed_by(change, right)](const Case& test) {
      const Grid merged = premultiplied(test, how);
      return how.divides ? straight(merged) : merged;
    };
  };
  const std::string multiply = " Multiply R, G and B by alpha before laying one over another.";
  return {
      {"wrong_order", "A lies over B. B is the top layer.", with([](Merging& how) {
         how.order = {0, 2, 1};
       })},
      {"wrong_order", "BASE lies on top. It is the bottom layer, and B the top one.",
       with([](Merging& how) {
         how.order = {2, 1, 0};
       })},
      {"position_added", "The layers move the wrong way. Read a layer at pixel - corner.",
       with([](Merging& how) { how.direction = -1; })},
      {"position_ignored", "The layers stay at (0, 0). Read a layer at pixel - corner.",
       with([](Merging& how) { how.direction = 0; })},
      {"edge_clamped",
       "A layer's edge is smeared across the picture. The addressing mode must be CLAMP, which "
       "gives transparent black, not CLAMP_TO_EDGE.",
       with([](Merging& how) { how.edge = Edge::clamp; })},
      {"not_premultiplied", "Faint pixels add their full colour." + multiply,
       with([](Merging& how) { how.multiplies = false; })},
      {"not_premultiplied", "Straight colours are blended as they are." + multiply,
       with([](Merging& how) { how.multiplies = how.divides = false; })},
      {"left_premultiplied",
       "Translucent pixels are too dark. A PNG holds straight alpha: divide the colour by alpha.",
       with([](Merging& how) { how.divides = false; })},
  };
}

// A corner at (0, 0) leaves its option out.
Case merge_case(Sample base, Sample a, Sample b, Corner at_a = {}, Corner at_b = {}) {
  Case test = {cat(base.name, " under ", a.name, " and ", b.name)};
  test.inputs = {{"base.png", &png_format, std::move(base.grid)},
                 {"a.png", &png_format, std::move(a.grid)},
                 {"b.png", &png_format, std::move(b.grid)}};
  for (const auto& [option, corner] : {std::pair("--at-a", at_a), std::pair("--at-b", at_b)}) {
    if (corner.x != 0 || corner.y != 0) {
      test.options.insert(test.options.end(), {option, cat(corner.x, ",", corner.y)});
    }
  }
  const Merging how = {{Corner{0, 0}, at_a, at_b}};
  test.expect = [how](const Case& self) { return expect_merged(self, how); };
  test.mistakes = merge_mistakes(how);
  return test;
}

// A third of the pixels are clear and a sixth opaque, which plain noise would hardly ever be.
Sample patchy_noise(Inputs& inputs, Size size) {
  Sample patchy = inputs.noise(size);
  for (size_t i = alpha; i < patchy.grid.values.size(); i += 4) {
    const int die = inputs.integer(1, 6);
    patchy.grid.values[i] = die <= 2 ? 0 : die == 3 ? 255 : patchy.grid.values[i];
  }
  return patchy;
}

}  // namespace

Spec merge_spec(Inputs& inputs) {
  // The braces fix the order in which the three draw their random numbers.
  const auto noise_case = [&](bool opaque, Size base, Size a, Size b, Corner at_a = {},
                              Corner at_b = {}) {
    const std::array<Sample, 3> samples = {
        opaque ? inputs.opaque_noise(base) : patchy_noise(inputs, base), inputs.noise(a),
        inputs.noise(b)};
    return merge_case(samples[0], samples[1], samples[2], at_a, at_b);
  };
  Stage over = {"over"};
  for (const Size size : {Size{1, 1}, Size{5, 1}, Size{1, 5}, Size{13, 7}, Size{257, 3}}) {
    over.cases.push_back(noise_case(true, size, size, size));
  }
  const Corner anywhere = {inputs.integer(-20, 80), inputs.integer(-20, 50)};
  const Stage placed = {
      "layers anywhere",
      {noise_case(true, {4, 3}, {1, 1}, {2, 1}, {1, 1}, {2, 2}),
       noise_case(true, {13, 7}, {5, 3}, {3, 5}),
       simulated(noise_case(true, ragged_size, {7, 5}, {23, 4}, {-3, -2}, {9, 5})),
       noise_case(true, {13, 7}, {5, 3}, {37, 41}, {70000, -70000}, {-9, -11}),
       noise_case(true, {97, 61}, {33, 31}, {15, 17}, anywhere, {40, 20})}};
  const Sample clear_in_places = patchy_noise(inputs, {61, 37});
  const Stage translucent = {
      "translucent base",
      {noise_case(false, {5, 3}, {2, 2}, {3, 1}, {1, 0}, {1, 1}),
       simulated(noise_case(false, ragged_size, {9, 5}, {6, 6}, {2, 1}, {8, -1})),
       merge_case(clear_in_places, clear_in_places, clear_in_places, {1, 0}, {0, 1}),
       noise_case(false, {521, 383}, {300, 200}, {257, 401}, {17, 150}, {200, -9})}};
  Case demo = merge_case(inputs.picture("coffee.png"), inputs.picture("rainbow.png"),
                         inputs.picture("bubbles.png"));
  demo.data = "coffee.png rainbow.png bubbles.png";
  return {{over, placed, translucent}, demo};
}

}  // namespace tutor
