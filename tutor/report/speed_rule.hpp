// When a program is too slow. These functions are pure; docs/speed.md gives the reasons.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace tutor {

// One timed run. The copies move as many bytes as the exercise must, and took turns with it.
struct Timing {
  double ms = 0;             // The sum, over the program's commands, of each one's median.
  double best_ms = 0;        // The same for each one's shortest time.
  double copy_ms = 0;        // The median of the fastest way to copy.
  double best_copy_ms = 0;   // The shortest run of the copy kernel,
  double worst_copy_ms = 0;  // and its slowest run, or mean in a burst.
  size_t commands = 0;
};

// The most time that an exercise may take, in copies. 0: speed is only reported.
struct SpeedLimits {
  double cpu = 0;
  double gpu = 0;
};

// What the rule needs to know of a device.
struct DeviceTraits {
  std::string platform;
  bool is_gpu = false;
  bool shares_host_memory = true;
  unsigned compute_units = 0;
  unsigned float_lanes = 0;
  std::uint64_t cache_bytes = 0;
  std::uint64_t memory_bytes = 0;  // That one run may use.
};

bool is_graphics_card(const DeviceTraits& device);

// The side of the square input that is timed on this device.
int timed_side(const DeviceTraits& device, size_t bytes_per_pixel);

// 0 on any device unlike those that the limits were measured on, or if its cache holds `bytes`.
double limit_on(const DeviceTraits& device, const SpeedLimits& limits, size_t bytes);

enum class Pace {
  reported,  // There is no limit.
  fast_enough,
  too_slow,
  unsteady,    // Over the limit, but a busy machine could explain that.
  incredible,  // So much faster than a copy that the timed commands cannot have done the work.
};
Pace judge_pace(const Timing& timing, double limit);

// What a check measured.
struct Speed {
  std::string case_name;
  size_t bytes = 0;  // Read and written.
  Timing timing;
  double limit = 0;
  double flops = 0;  // Set where arithmetic is what takes the time.

  double gigabytes_per_second() const { return static_cast<double>(bytes) / timing.ms / 1e6; }
  double gigaflops() const { return flops / timing.ms / 1e6; }
  double percent_of_copy() const { return 100 * timing.copy_ms / timing.ms; }
};

}  // namespace tutor
