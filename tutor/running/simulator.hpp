// Runs under Oclgrind, with the tutor's plugin where that is built.
#pragma once

#include "tutor/running/record.hpp"
#include "tutor/running/settings.hpp"

namespace tutor {

using simulator::Job;

struct SimulatorSetup : simulator::Options {
  // As in a real run. With one, a kernel that shares its work out by them has a single work-item.
  int compute_units = 2;
  size_t local_bytes = 0;  // That the device says it has. 0: as much as the real one.
  // For a profile: kernels are optimised, as a GPU's compiler would.
  bool optimised = true;
  // Without the plugin: Oclgrind 21.10 gets clamp, min and max of an integer vector and a scalar
  // wrong, and macros correct them. Some right kernels do not build with those.
  bool macros = true;
};

// With garbage in a kernel's own memory, and the data-flow tracker.
SimulatorSetup tracking(const simulator::Target& target = {});

// Has the recorder answer as the model's GPU would, wherever the device's own limits allow that.
void pose_as_model(Command& command);

// The plugin writes into the command's folder.
void put_under_simulator(Command& command, SimulatorSetup setup, const Settings& settings,
                         bool with_plugin);
// Fills in the events, the errors and the profile. It needs the record's sources.
void read_simulation(const fs::path& folder, bool with_plugin, Record& record);

// Makes the run for a profile with optimised kernels, and again without if Oclgrind cannot.
Record run_modelled(const std::function<Record(const SimulatorSetup&)>& run);

}  // namespace tutor
