// Tries a device with a program that is known to be right.
#pragma once

#include <optional>

#include "tutor/base/process.hpp"
#include "tutor/running/devices.hpp"

namespace tutor {

// Runs lib/cltutor/probe on a kernel whose signature is `probe(__global int*)`. It is a process of
// its own, so that a driver's crash is a result.
Command probe_command(size_t device_position, const std::string& kernel_source);

// Mesa's llvmpipe ends a work-item's loops after so many rounds, and reports no error.
constexpr int llvmpipes_longest_loop = 65535;

struct DeviceTrial {
  enum class Result { works, cuts_loops_short, fails };
  Result result = Result::fails;
  std::string log;
};

DeviceTrial try_device(const Device& device,
                       const std::map<std::string, std::string>& environment = {});

// The first CPU device that works. It is looked for once.
const std::optional<Device>& working_cpu();

}  // namespace tutor
