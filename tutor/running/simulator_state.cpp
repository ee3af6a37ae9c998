#include "tutor/running/simulator_state.hpp"

#include <algorithm>
#include <cstring>

#include "tutor/base/memo.hpp"
#include "tutor/probes/simulator/events.hpp"
#include "tutor/running/probe.hpp"
#include "tutor/running/simulator.hpp"

namespace tutor {
namespace {

constexpr int planted_line = 2;
constexpr const char* planted_fault =
    "__kernel void probe(__global int* number) {\n"
    "  number[0] = number[1];\n"
    "}\n";

// Nothing if the planted fault is reported at its line. Otherwise, what happened instead.
std::optional<std::string> miss_planted_fault(const Settings& settings, bool with_plugin) {
  const TemporaryFolder folder;
  Command command = probe_command(0, planted_fault);
  command.folder = folder.path();
  put_under_simulator(command, tracking(), settings, with_plugin);
  Record run = {{}, settings.execute(command)};
  read_simulation(folder.path(), with_plugin, run);
  const auto is_planted = [](const KernelError& error) {
    return error.type == KernelError::Type::bad_address &&
           error.accesses.front().line == planted_line;
  };
  if (run.process.succeeded() && std::any_of(run.errors.begin(), run.errors.end(), is_planted)) {
    return std::nullopt;
  }
  if (run.process.ending == Ending::signalled) {
    return cat("it crashes on a test kernel (", strsignal(run.process.code), ").");
  }
  const std::string said = trim(run.process.err);
  return cat("it misses a read out of bounds in a test kernel",
             said.empty() ? "" : cat(", and says \"", said.substr(0, said.find('\n')), "\""), ".");
}

std::string how_to_rebuild_plugin() {
  return installation().is_installed
             ? "build and install cltutor again"
             : cat("delete ", installation().library_dir.parent_path().parent_path(),
                   " and run ./cltutor setup");
}

}  // namespace

fs::path plugin_path() {
  return installation().library_dir / simulator::library_name;
}

std::string oclgrind_version(const fs::path& oclgrind) {
  return between(run_process({{oclgrind, "--version"}}).out, "Oclgrind ", "\n");
}

SimulatorState try_simulator(const Settings& settings) {
  SimulatorState state;
  if (settings.oclgrind.empty()) {
    return state;
  }
  state.version = oclgrind_version(settings.oclgrind);
  if (fs::exists(plugin_path())) {
    const std::optional<std::string> miss = miss_planted_fault(settings, true);
    if (!miss) {
      state.works = state.has_plugin = true;
      return state;
    }
    state.fault =
        cat("The tutor's plugin for Oclgrind, ", plugin_path(), ", does not work: ", *miss,
            " An upgrade of Oclgrind can cause that. To mend it, ", how_to_rebuild_plugin(), ".");
  }
  const std::optional<std::string> miss = miss_planted_fault(settings, false);
  state.works = !miss;
  if (miss) {
    state.fault =
        cat("Oclgrind, ", settings.oclgrind, ", does not work: ", *miss, " Install it again.");
  }
  return state;
}

const SimulatorState& simulator_state(const Settings& settings) {
  static Memo<SimulatorState> states;
  return states.get(settings.oclgrind, [&] {
    Settings unconfined;
    unconfined.oclgrind = settings.oclgrind;
    return try_simulator(unconfined);
  });
}

std::optional<std::string> missing_for_simulation(const Settings& settings) {
  if (settings.oclgrind.empty()) {
    return "Oclgrind is not installed. ./cltutor setup installs it.";
  }
  const SimulatorState& state = simulator_state(settings);
  return state.works ? std::nullopt : state.fault;
}

std::optional<std::string> missing_for_model(const Settings& settings) {
  if (settings.oclgrind.empty()) {
    return cat("The GPU model needs Oclgrind, on Linux. ", own_command(), " setup installs it.");
  }
  const SimulatorState& state = simulator_state(settings);
  if (state.has_plugin) {
    return std::nullopt;
  }
  return state.fault.value_or(
      "The GPU model was not built: it needs Oclgrind's headers (liboclgrind-dev), on Linux. "
      "./cltutor setup installs them and builds it.");
}

std::optional<std::string> why_counts_differ(const Settings& settings) {
  const SimulatorState& state = simulator_state(settings);
  if (!state.has_plugin || state.version == reference_oclgrind) {
    return std::nullopt;
  }
  return cat("The lessons' counts and limits come from Oclgrind ", reference_oclgrind,
             ". This machine has ", state.version.empty() ? "another" : state.version,
             ", which may count up to twice as much.");
}

}  // namespace tutor
