#include <algorithm>

#include "common/timing.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/probes/protocol.hpp"

namespace tutor {

std::optional<Timing> timing_of(const Trace& trace) {
  std::map<std::uint64_t, std::vector<double>> commands;
  std::vector<double> by_driver;
  std::vector<double> by_kernel;
  Timing timing;
  for (const Call& call : trace.calls) {
    const auto ms = [&](field::Number field) { return static_cast<double>(call.get(field)) / 1e6; };
    if (call.function == protocol::timing_given_up) {
      return std::nullopt;
    }
    if (call.function == protocol::timed_round) {
      commands[call.get(field::command)].push_back(ms(field::time));
      if (call.has(field::kernel_copy)) {
        by_driver.push_back(ms(field::driver_copy));
        by_kernel.push_back(ms(field::kernel_copy));
        timing.worst_copy_ms =
            std::max({timing.worst_copy_ms, ms(field::burst_copy), by_kernel.back()});
      }
    }
  }
  if (!trace.is_complete || by_kernel.empty()) {
    return std::nullopt;
  }
  for (const auto& [number, times] : commands) {
    timing.ms += common::median(times);
    timing.best_ms += *std::min_element(times.begin(), times.end());
  }
  timing.commands = commands.size();
  timing.copy_ms = std::min(common::median(by_driver), common::median(by_kernel));
  timing.best_copy_ms = *std::min_element(by_kernel.begin(), by_kernel.end());
  return timing;
}

}  // namespace tutor
