#include "tutor/judging/speed/measure.hpp"

#include <algorithm>

#include "common/device.hpp"
#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/base/turns.hpp"
#include "tutor/judging/speed/tiling.hpp"
#include "tutor/running/installation.hpp"

namespace tutor {
namespace {

constexpr int most_runs = 3;

DeviceTraits traits_of(const Settings& settings) {
  using common::device_info;
  const Device& device = settings.device;
  const bool shares_memory = device_info<cl_bool>(device.id, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
  // A card holds most of the arrays itself, and those do not count against the process.
  const std::uint64_t allowed = settings.memory_bytes * (shares_memory ? 1 : 2);
  const std::uint64_t memory = device_info<cl_ulong>(device.id, CL_DEVICE_GLOBAL_MEM_SIZE);
  return {device.platform,
          device.is_gpu,
          shares_memory,
          device_info<cl_uint>(device.id, CL_DEVICE_MAX_COMPUTE_UNITS),
          device_info<cl_uint>(device.id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT),
          device_info<cl_ulong>(device.id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
          std::min(memory / 4 * 3, allowed)};
}

Finding not_timed(const Program& program, Cause cause, const std::string& why) {
  return {Kind::not_checked,
          cause,
          {program.sources().kernel.name, 0},
          "Speed was not checked: " + why};
}

bool lacked_memory(const Run& run) {
  return run.process.ending == Ending::used_too_much || run.exceeded_device ||
         run.trace.any([&](const Call& call) { return run.trace.found_device_full(call); });
}

// The program has passed every smaller case.
Finding explain_timed_failure(const Program& program, const Run& run, const Speed& speed) {
  const std::string input = "the timed input, " + speed.case_name;
  if (lacked_memory(run)) {
    return not_timed(program, Cause::no_room_to_time,
                     cat("there is too little memory for ", input, "."));
  }
  const Location kernel = {run.sources.kernel.name, 0};
  if (run.process.ending == Ending::timed_out) {
    const std::string what = cat("the program ran out of time (see --timeout) on ", input, ".");
    return speed.limit == 0 ? not_timed(program, Cause::no_time_to_time, what)
                            : Finding{Kind::timeout, Cause::timed_case, kernel,
                                      "Small inputs are right, but " + what};
  }
  Finding finding = {
      run.process.succeeded() ? Kind::wrong_output : Kind::crash,
      Cause::timed_case,
      kernel,
      cat("Small inputs are right, but the ",
          run.process.succeeded() ? "result is wrong" : "program fails", " on ", input, "."),
      {"Look for an index that overflows, a range or a tile that has a largest "
       "size, and work-groups that count on each other's order."}};
  finding.log = excerpt(run.process.err);
  return finding;
}

Finding too_slow(const Run& run, const Speed& speed) {
  const Timing& timing = speed.timing;
  Finding finding = {
      Kind::too_slow,
      Cause::over_limit,
      {run.sources.kernel.name, 0},
      cat("The result is right, but it takes ", rounded(timing.ms / timing.copy_ms),
          " times as long as a copy of as many bytes. To pass on this device it may take ",
          speed.limit, " times."),
      {cat("On ", speed.case_name, " it took ", rounded(timing.ms), " ms and the copy ",
           rounded(timing.copy_ms), " ms. ./cltutor bench shows the gain of each change.")}};
  if (timing.commands > 1) {
    finding.details.push_back(cat("That is the sum of ", timing.commands,
                                  " launches, copies and fills. One that only warms up counts "
                                  "too: leave it out unless --repeat asks for it."));
  }
  return finding;
}

Measurement time_case(const Program& program, const Case& test, const Expected& expected,
                      const std::optional<LargeFiles>& large, Speed speed) {
  const Turn turn(program.settings().locks, Turn::Kind::alone);
  for (int runs = 0; runs < most_runs; ++runs) {
    const Run run = run_case(program, test, timed_conditions(speed.bytes), large);
    if (!run.gives(expected)) {
      return {{}, {explain_timed_failure(program, run, speed)}};
    }
    const std::optional<Timing> timing = timing_of(run.trace);
    if (!timing) {
      return {{},
              {not_timed(program, Cause::not_replayed,
                         "the program's commands could not be replayed. It launches no kernel or "
                         "thousands, uses user events, or leaves too little memory.")}};
    }
    speed.timing = *timing;
    switch (judge_pace(speed.timing, speed.limit)) {
      case Pace::reported:
      case Pace::fast_enough:
        return {speed};
      case Pace::too_slow:
        return {speed, {too_slow(run, speed)}};
      case Pace::incredible:
        return {{},
                {not_timed(program, Cause::faster_than_memory,
                           "the kernels took too little time to have read the input. Either they "
                           "did not do the work, or this driver's clock is wrong.")}};
      case Pace::unsteady:
        break;
    }
  }
  return {{},
          {not_timed(program, Cause::machine_busy,
                     cat("the machine was too busy, ", most_runs,
                         " times over. Close other programs and check again."))}};
}

}  // namespace

Conditions timed_conditions(size_t bytes) {
  Conditions conditions;
  conditions.poison = 0;
  // The copy that it is compared with moves half of them in whole words, and 64 at the least.
  conditions.timed_bytes = std::max<size_t>(common::round_up(bytes, 8), 128);
  return conditions;
}

Measurement measure(const Program& program, const Spec& spec, bool judged) {
  if (installation().recorder_flags.empty()) {
    return {{}, {not_timed(program, Cause::calls_not_recorded, "that needs Linux.")}};
  }
  const DeviceTraits device = traits_of(program.settings());
  if (!spec.timed) {
    const auto [test, bytes, flops] =
        spec.workload(is_graphics_card(device) ? Scale::graphics_card : Scale::cpu);
    Speed speed = {test.name(), bytes};
    speed.flops = flops;
    return time_case(program, test, test.expect(test), std::nullopt, speed);
  }
  const int side = timed_side(device, spec.timed->bytes_per_pixel);
  const Tiling tiling(*spec.timed, side);
  Speed speed = {tiling.model().name(), spec.timed->bytes_per_pixel * side * side};
  speed.limit = judged ? limit_on(device, spec.timed->limits, speed.bytes) : 0;
  return time_case(program, tiling.model(), tiling.expected(), tiling.files(), speed);
}

}  // namespace tutor
