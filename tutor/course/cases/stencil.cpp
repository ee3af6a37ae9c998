#include "tutor/course/cases/stencil.hpp"

#include <cmath>

namespace tutor {

void add_stencil_mistakes(std::vector<Mistake>& known, const Stencil& stencil) {
  const auto with_edge = [stencil](Edge edge) {
    return [=](const Case& test) { return stencil(test, edge); };
  };
  const auto from_first_channel = [stencil](bool into_all) {
    return [=](const Case& test) {
      const Grid right = stencil(test, Edge::clamp);
      return make_like(right, [&](int x, int y, int channel) {
        if (channel == 0 || channel == alpha) {
          return right.at(x, y, channel);
        }
        return into_all ? right.at(x, y, 0) : test.input().at(x, y, channel);
      });
    };
  };
  const auto wrapped_after = [stencil](double (*to_whole)(double)) {
    return [=](const Case& test) {
      Grid result = stencil(test, Edge::clamp);
      for (double& value : result.values) {
        value = static_cast<double>(std::llround(to_whole(value)) & 255);
      }
      return result;
    };
  };
  const std::string saturate =
      "Values beyond 0..255 wrap around. Use a convert_ function with _sat in its name.";
  const std::string clamp_instead = " Clamp x to 0..width - 1 and y to 0..height - 1.";
  const std::string all_channels = " Filter R, G and B, each by itself.";
  const std::vector<Mistake> shared = {
      {"edge_zero", "Neighbours beyond the edge count as 0." + clamp_instead,
       with_edge(Edge::zero)},
      {"edge_wrapped", "Neighbours beyond the edge come from the opposite side." + clamp_instead,
       with_edge(Edge::wrap)},
      {"edge_reflected", "Neighbours beyond the edge are mirrored." + clamp_instead,
       with_edge(Edge::reflect)},
      {"edge_flat_index",
       "The flat index is clamped, so a row's end sees the start of the next row." + clamp_instead,
       with_edge(Edge::next_row)},
      {"first_channel_only", "Only red is filtered; green and blue are copied." + all_channels,
       from_first_channel(false)},
      {"first_channel_only", "Red's result is written to all three colours." + all_channels,
       from_first_channel(true)},
      {"not_saturated", saturate, wrapped_after([](double value) { return std::round(value); })},
      {"not_saturated", saturate, wrapped_after([](double value) { return std::trunc(value); })},
  };
  known.insert(known.end(), shared.begin(), shared.end());
}

}  // namespace tutor
