// What this machine's Oclgrind and the tutor's plugin can do. Neither is trusted until it has found
// a planted fault: when a plugin cannot be loaded, Oclgrind prints one line and carries on.
#pragma once

#include "tutor/running/settings.hpp"

namespace tutor {

// The limits on counts were set with this one. With 26.03, counts differ by up to a factor of two.
constexpr const char* reference_oclgrind = "21.10";

struct SimulatorState {
  std::string version;
  bool works = false;
  bool has_plugin = false;  // It works with the plugin, too.
  // If a part is installed and does not work: which, why, and how to mend it.
  std::optional<std::string> fault;
};

fs::path plugin_path();
// Such as "21.10". Empty if it does not say, or there is none.
std::string oclgrind_version(const fs::path& oclgrind);

// Runs the planted fault now, through `settings.execute`.
SimulatorState try_simulator(const Settings& settings);
// The same outside any sandbox, and only the first time that it is asked for.
const SimulatorState& simulator_state(const Settings& settings);

// What this machine lacks, if anything, and how to get it: for any simulated run, and for one that
// needs the plugin.
std::optional<std::string> missing_for_simulation(const Settings& settings);
std::optional<std::string> missing_for_model(const Settings& settings);

// If the model runs on another Oclgrind than the reference, a sentence that says so.
std::optional<std::string> why_counts_differ(const Settings& settings);

}  // namespace tutor
