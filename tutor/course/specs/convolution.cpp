// convolution: the filter as it is, over R, G and B, saturated, edges clamped; alpha kept.
#include <cmath>
#include <map>
#include <numeric>

#include "tutor/base/text.hpp"
#include "tutor/course/cases/stencil.hpp"

namespace tutor {
namespace {

// Written out here, not taken from common/, so that a slip there cannot hide.
Grid named_filter(const std::string& name) {
  if (name == "gaussian5") {
    const double binomial[] = {1, 4, 6, 4, 1};
    return make_grid(5, 5, 1, [&](int x, int y, int) { return binomial[x] * binomial[y] / 256; });
  }
  const std::map<std::string, std::vector<double>> filters = {
      {"identity", {0, 0, 0, 0, 1, 0, 0, 0, 0}},
      {"box3", std::vector<double>(9, 1.0F / 9)},
      {"sharpen", {0, -1, 0, -1, 5, -1, 0, -1, 0}},
      {"emboss", {-2, -1, 0, -1, 1, 1, 0, 1, 2}},
      {"laplacian", {0, 1, 0, 1, -4, 1, 0, 1, 0}}};
  Grid filter(3, 3, 1);
  filter.values = filters.at(name);
  return filter;
}

Grid filtered(const Grid& input, const Grid& filter, Edge edge = Edge::clamp,
              bool alpha_too = false) {
  const int radius = filter.width / 2;
  return make_like(input, [&](int x, int y, int channel) {
    if (channel == alpha && !alpha_too) {
      return input.at(x, y, alpha);
    }
    double sum = 0;
    for (int j = -radius; j <= radius; ++j) {
      for (int i = -radius; i <= radius; ++i) {
        sum += filter.at(radius + i, radius + j) * sample(input, x + i, y + j, channel, edge);
      }
    }
    return sum;
  });
}

std::vector<Mistake> convolution_mistakes(const Grid& filter) {
  const int last = filter.width - 1;
  const double total = std::accumulate(filter.values.begin(), filter.values.end(), 0.0);
  const auto with = [&filter](const ValueAt& weight) {
    return [changed = make_like(filter, weight)](const Case& test) {
      return filtered(test.input(), changed);
    };
  };
  std::vector<Mistake> known = {
      {"flipped_filter",
       "The filter is turned by 180 degrees, as in a textbook's convolution. Here its top-left "
       "weight goes with the top-left neighbour.",
       with([&](int x, int y, int) { return filter.at(last - x, last - y); })},
      {"transposed_filter",
       "The filter's rows and columns are swapped. Its row goes with y, its column with x.",
       with([&](int x, int y, int) { return filter.at(y, x); })},
      {"normalised", "The sum is divided by the total of the weights. Use them as they are.",
       with([&](int x, int y, int) {
         return total != 0 ? filter.at(x, y) / total : filter.at(x, y);
       })},
      {"loop_stops_early",
       "The filter's last row and column are left out. The loops run to radius, inclusive.",
       with([&](int x, int y, int) { return x < last && y < last ? filter.at(x, y) : 0; })},
      {"alpha_lost", "Alpha is set to 255. Keep the pixel's own.",
       [filter](const Case& test) {
         const Grid right = filtered(test.input(), filter);
         return make_like(right, [&](int x, int y, int channel) {
           return channel == alpha ? 255 : right.at(x, y, channel);
         });
       }},
      {"alpha_filtered", "Alpha is filtered along with the colours. Keep the pixel's own.",
       [filter](const Case& test) { return filtered(test.input(), filter, Edge::clamp, true); }},
  };
  add_stencil_mistakes(known, [filter](const Case& test, Edge edge) {
    return filtered(test.input(), filter, edge);
  });
  return known;
}

Case with_filter(Case test, const Grid& filter, int margin) {
  double magnitude = 0;
  for (const double weight : filter.values) {
    magnitude += std::abs(weight);
  }
  const double levels = 1 + std::floor(magnitude / 500);
  test.expect = [=](const Case& self) {
    return without_border(eight_bit(filtered(self.input(), filter), levels), margin);
  };
  test.mistakes = convolution_mistakes(filter);
  return test;
}

// An empty name leaves the option out. The outer `margin` pixels are not judged.
Case named_case(Sample sample, const std::string& name, int margin = 0) {
  Case test = case_for(std::move(sample), png_format);
  if (!name.empty()) {
    test.options = {"--filter", name};
  }
  return with_filter(std::move(test), named_filter(name.empty() ? "gaussian5" : name), margin);
}

// Random weights with no symmetry, some negative, that total about 0.8.
Case file_case(Inputs& inputs, Size size, size_t width) {
  const std::string file = cat("filter", width, ".npy");
  const double mean = 0.8 / static_cast<double>(width * width);
  const double spread = 0.3 / static_cast<double>(width);
  const Grid filter = inputs.reals({width, width}, mean - spread, mean + spread).grid;
  Case test = case_for(inputs.noise(size), png_format, {"--filter", file});
  test.inputs.push_back({file, &npy_format, filter, false});
  return with_filter(std::move(test), filter, 0);
}

TimedCase convolution_timed_case(Inputs& inputs) {
  const Case on_tile = file_case(inputs, timed_tile, 5);
  const auto make = [on_tile](Sample sample) {
    Case test = on_tile;
    test.data = sample.name;
    test.inputs[0].grid = std::move(sample.grid);
    return test;
  };
  return {on_tile.input(), make, 8, {35, 0}};
}

}  // namespace

Spec convolution_spec(Inputs& inputs) {
  const Stage interior = {
      "interior",
      {named_case(inputs.noise({3, 3}), "box3", 1), named_case(inputs.noise({13, 9}), "", 2),
       named_case(inputs.noise({32, 16}), "identity", 1),
       named_case(inputs.picture("chelsea.png"), "sharpen", 1)}};
  Stage border = {"border"};
  for (const Size size : awkward_sizes) {
    border.cases.push_back(named_case(inputs.noise(size), ""));
  }
  border.cases.push_back(simulated(named_case(inputs.noise(ragged_size), "gaussian5")));
  Stage any = {
      "any filter",
      {file_case(inputs, {2, 1}, 1), file_case(inputs, {13, 7}, 3),
       simulated(file_case(inputs, {5, 3}, 7)), named_case(inputs.noise({13, 7}), "emboss"),
       named_case(inputs.noise({13, 7}), "laplacian"), file_case(inputs, {37, 41}, 31)}};
  if (inputs.for_fast_kernel()) {  // Either side of a tile, and halos that reach into the next one.
    for (const Size size : {Size{255, 11}, {256, 12}, {257, 17}, {514, 33}}) {
      any.cases.push_back(file_case(inputs, size, 3));
    }
    any.cases.push_back(file_case(inputs, {263, 25}, 31));
    // Oclgrind has the least local memory that OpenCL allows, and this halo is the widest.
    any.cases.push_back(simulated(file_case(inputs, {2, 1}, 31)));
  }
  return {{interior, border, any},
          named_case(inputs.picture("chelsea.png"), "emboss"),
          convolution_timed_case(inputs),
          {{Measure::bytes_loaded, per_pixel(64),
            "Every output loads all its neighbours from global memory again. Load a tile with "
            "its halo into __local memory once, and take the neighbours from there."}}};
}

}  // namespace tutor
