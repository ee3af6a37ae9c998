#include "tutor/running/probe.hpp"

#include "common/device.hpp"
#include "tutor/base/text.hpp"
#include "tutor/running/installation.hpp"

namespace tutor {
namespace {

std::optional<Device> find_working_cpu() {
  for (const Device& device : list_devices()) {
    const auto type = common::device_info<cl_device_type>(device.id, CL_DEVICE_TYPE);
    if ((type & CL_DEVICE_TYPE_CPU) != 0 &&
        try_device(device).result == DeviceTrial::Result::works) {
      return device;
    }
  }
  return std::nullopt;
}

}  // namespace

Command probe_command(size_t device_position, const std::string& kernel_source) {
  const fs::path probe = installation().library_dir / "probe";
  Command command = {{probe, cat(device_position), kernel_source}};
  command.readable = {probe};
  command.limits.wall_seconds = 120;
  return command;
}

DeviceTrial try_device(const Device& device,
                       const std::map<std::string, std::string>& environment) {
  constexpr int rounds = 100000;
  const std::string counting =
      cat("__kernel void probe(volatile __global int* number) {\n"
          "  for (int i = 0; i < ",
          rounds, "; ++i) { *number += 1; }\n}\n");
  Command command = probe_command(device.position, counting);
  command.environment = environment;
  const ProcessResult run = run_process(command);
  if (!run.succeeded()) {
    return {DeviceTrial::Result::fails, run.err};
  }
  if (run.out == cat(rounds, "\n")) {
    return {DeviceTrial::Result::works};
  }
  if (run.out == cat(llvmpipes_longest_loop, "\n")) {
    return {DeviceTrial::Result::cuts_loops_short};
  }
  return {DeviceTrial::Result::fails, "The kernel ran, but its result is wrong."};
}

const std::optional<Device>& working_cpu() {
  static const std::optional<Device> cpu = find_working_cpu();
  return cpu;
}

}  // namespace tutor
