#include "tutor/report/speed_rule.hpp"

namespace tutor {
namespace {

// Other CPU drivers vectorise across work-items, and so want kernels of another shape. Narrower
// vectors make arithmetic dearer, and with very many cores each gets too little of the work.
bool is_usual_cpu(const DeviceTraits& device) {
  return !device.is_gpu && device.platform == "Portable Computing Language" &&
         device.float_lanes >= 8 && device.compute_units <= 32;
}

}  // namespace

bool is_graphics_card(const DeviceTraits& device) {
  return device.is_gpu && !device.shares_host_memory;
}

int timed_side(const DeviceTraits& device, size_t bytes_per_pixel) {
  // The program's four arrays, three of the recorder's, one to spare, and the driver's compiler.
  const auto fits = [&](std::uint64_t side) {
    return 8 * sizeof(float) * side * side + (256 << 20) <= device.memory_bytes;
  };
  // A graphics card's driver may report only its smallest cache.
  const bool wants_largest =
      is_graphics_card(device) || bytes_per_pixel * 4096 * 4096 < 2 * device.cache_bytes;
  return wants_largest && fits(8192) ? 8192 : fits(4096) ? 4096 : 3072;
}

double limit_on(const DeviceTraits& device, const SpeedLimits& limits, size_t bytes) {
  if (bytes <= device.cache_bytes) {
    return 0;
  }
  return is_graphics_card(device) ? limits.gpu : is_usual_cpu(device) ? limits.cpu : 0;
}

Pace judge_pace(const Timing& timing, double limit) {
  // No memory copies a timed input in a microsecond. Older rusticl says 1 ns for every command.
  // But an own exercise may have just one number to copy, and a kernel that does take time.
  const bool has_clock = timing.copy_ms > 0.001 || (limit == 0 && timing.ms > 0.1);
  if (!has_clock || timing.ms <= timing.best_copy_ms / 10) {
    return Pace::incredible;
  }
  if (limit == 0) {
    return Pace::reported;
  }
  // Noise only ever adds time, so this sets the program's luckiest run against the copy's worst.
  if (timing.best_ms > limit * timing.worst_copy_ms) {
    return Pace::too_slow;
  }
  const bool is_steady = timing.worst_copy_ms <= 2 * timing.best_copy_ms;
  return is_steady || timing.best_ms <= limit * timing.best_copy_ms ? Pace::fast_enough
                                                                    : Pace::unsteady;
}

}  // namespace tutor
