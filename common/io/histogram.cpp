#include "common/io/histogram.hpp"

#include <algorithm>
#include <cstdio>

#include "common/io/file.hpp"

namespace common {
namespace {

constexpr int levels = 256;
constexpr int bar_width = 2;
constexpr int bar_height = 288;
constexpr int plot_margin = 16;
constexpr int scale_height = 12;  // A ramp of the levels themselves, under the bars.
constexpr std::uint8_t background = 28;

// Sets one channel of one level's column, in the rows from `top` to just before `bottom`.
void paint(Picture& plot, int level, int channel, int top, int bottom, int value) {
  for (int y = top; y < bottom; ++y) {
    for (int x = plot_margin + level * bar_width; x < plot_margin + (level + 1) * bar_width; ++x) {
      plot.bytes[3 * (y * plot.width + x) + channel] = static_cast<std::uint8_t>(value);
    }
  }
}

}  // namespace

Picture plot_histogram(const Array& counts) {
  constexpr int base = plot_margin + bar_height;
  Picture plot(levels * bar_width + 2 * plot_margin, base + scale_height + 2 * plot_margin, 3);
  std::fill(plot.bytes.begin(), plot.bytes.end(), background);
  const float largest = *std::max_element(counts.values.begin(), counts.values.end());
  for (int channel = 0; channel < 3; ++channel) {
    for (int level = 0; level < levels; ++level) {
      const float share = counts.values.at(channel * levels + level) / largest;
      if (share > 0) {  // However rare a level is, it shows.
        const int height = std::max(1, static_cast<int>(share * bar_height));
        paint(plot, level, channel, base - height, base, 225);
      }
      paint(plot, level, channel, base + plot_margin / 2, base + plot_margin / 2 + scale_height,
            level);
    }
  }
  return plot;
}

void write_histogram(const std::string& path, const std::vector<std::uint32_t>& counts) {
  Array array({3, levels});
  array.values.assign(counts.begin(), counts.end());
  if (ending_of(path) == ".png") {
    write_png(path, plot_histogram(array));
    return;
  }
  write_array(path, array);
  const auto is_exact = [](double count, double value) { return count == value; };
  if (!std::equal(counts.begin(), counts.end(), array.values.begin(), is_exact)) {
    std::fprintf(stderr, "note: %s holds float32, so counts above 16777216 are rounded\n",
                 path.c_str());
  }
}

}  // namespace common
