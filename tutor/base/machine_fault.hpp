// Failures that are the machine's, and so say nothing about the program that met them.
#pragma once

#include <stdexcept>

#include "tutor/base/process.hpp"

namespace tutor {

struct MachineFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws MachineFault if the process was ended from outside, or ran short of room in `folders`.
void require_fair_run(const ProcessResult& result, const std::vector<fs::path>& folders);

// run_process, and then the above for the command's folder and the driver's cache.
ProcessResult run_fairly(const Command& command);

}  // namespace tutor
