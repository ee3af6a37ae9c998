// Runs under Oclgrind, with the checks of the tutor's plugin where that is built.
#pragma once

#include "tutor/running/record.hpp"
#include "tutor/running/settings.hpp"

namespace tutor {

struct Watching {
  bool garbage = false;  // A kernel's variables and local memory start as it.
  // To follow values: for the techniques that they pass through, and for the target's story.
  std::optional<simulator::Target> follow;
  int compute_units = 1;
  // Without the plugin: Oclgrind 21.10 gets clamp, min and max of an integer vector and a scalar
  // wrong, and macros correct them. Some right kernels do not build with those.
  bool macros = true;
  // For any program: huge launches run in part, and a Journal can be kept.
  bool abridged = false;
  std::optional<WorkItem> stepped;  // In Oclgrind's debugger, in place of the checks.
};

void put_under_simulator(Command& command, const Watching& watching, const Settings& settings,
                         bool with_plugin, const fs::path& folder);
// Fills in the events and the sightings.
void read_simulation(const fs::path& folder, bool with_plugin, Record& record);

// Takes any bytes.
std::vector<simulator::Sighting> parse_sightings(const std::string& text);

}  // namespace tutor
