#include "common/timing.hpp"

#include <algorithm>
#include <cstdio>

#include "common/device.hpp"

namespace common {

void add_repeat_option(Options& options) {
  options.add("repeat", "N", "1", "how many times to run the kernel, for its median time");
}

size_t repeat_count(const Options& options) {
  const int count = options.integers("repeat")[0];
  if (count < 1 || count > 10000) {
    options.reject("repeat", "from 1 to 10000");
  }
  return count;
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

void print_speed(const std::vector<cl_event>& launches, size_t bytes) {
  std::vector<double> times_ms(launches.size());
  std::transform(launches.begin(), launches.end(), times_ms.begin(), elapsed_ms);
  const double ms = median(times_ms);
  std::printf("kernel: %.4f ms", ms);
  if (ms > 0) {  // A coarse clock can miss a short kernel altogether.
    std::printf(", %.1f GB/s", static_cast<double>(bytes) / ms / 1e6);
  }
  if (launches.size() > 1) {
    std::printf(" (median of %zu)", launches.size());
  }
  std::printf("\n");
}

}  // namespace common
