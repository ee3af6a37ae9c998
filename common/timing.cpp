#include "common/timing.hpp"

#include <algorithm>
#include <cstdio>

#include "common/device.hpp"

namespace common {
namespace {

cl_ulong time_of(cl_event event, cl_profiling_info moment) {
  cl_ulong nanoseconds = 0;
  CL_CHECK(clGetEventProfilingInfo(event, moment, sizeof(nanoseconds), &nanoseconds, nullptr));
  return nanoseconds;
}

void print_rate(const std::vector<cl_event>& launches, size_t repeats, double amount,
                const char* unit) {
  std::vector<double> times_ms;
  for (size_t first = 0; first < launches.size(); first += launches.size() / repeats) {
    const size_t last = first + launches.size() / repeats - 1;
    const cl_ulong start = time_of(launches[first], CL_PROFILING_COMMAND_START);
    times_ms.push_back(
        static_cast<double>(time_of(launches[last], CL_PROFILING_COMMAND_END) - start) / 1e6);
  }
  const double ms = times_ms.empty() ? 0 : median(times_ms);
  std::printf("kernel: %.4f ms", ms);
  if (ms > 0) {  // A coarse clock can miss a short kernel altogether.
    std::printf(", %.1f %s", amount / ms / 1e6, unit);
  }
  if (times_ms.size() > 1) {
    std::printf(" (median of %zu)", times_ms.size());
  }
  std::printf("\n");
}

}  // namespace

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
  print_speed(launches, launches.size(), bytes);
}

void print_speed(const std::vector<cl_event>& launches, size_t repeats, size_t bytes) {
  print_rate(launches, repeats, static_cast<double>(bytes), "GB/s");
}

void print_arithmetic_speed(const std::vector<cl_event>& launches, double operations) {
  print_rate(launches, launches.size(), operations, "GFLOP/s");
}

}  // namespace common
