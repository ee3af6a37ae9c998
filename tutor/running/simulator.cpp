#include "tutor/running/simulator.hpp"

#include <algorithm>
#include <limits>
#include <sstream>
#include <tuple>

#include "common/device.hpp"
#include "tutor/probes/simulator/records.hpp"
#include "tutor/running/model.hpp"
#include "tutor/running/simulator_state.hpp"

namespace tutor {
namespace {

constexpr size_t longest_log = size_t{32} << 20;

constexpr const char* widened_bounds =
    " -Dclamp(x,a,b)=clamp(x,(__typeof__(x))(a),(__typeof__(x))(b))"
    " -Dmin(x,a)=min(x,(__typeof__(x))(a)) -Dmax(x,a)=max(x,(__typeof__(x))(a))";

template <class Record>
std::string as_setting(const Record& record) {
  std::ostringstream text;
  simulator::write_record(text, "", record);
  return text.str();
}

void add_plugin(Command& command, const Watching& watching, const fs::path& folder) {
  command.environment["OCLGRIND_PLUGINS"] = plugin_path();
  command.environment["OCLGRIND_LOG"] = "/dev/null";
  command.readable.push_back(plugin_path());
  if (const std::optional<WorkItem>& item = watching.stepped) {
    simulator::Sighting wanted;
    std::tie(wanted.kernel, wanted.launch, wanted.item) =
        std::tie(item->kernel, item->launch, item->id);
    command.environment[simulator::step_variable] = as_setting(wanted);
    return;
  }
  if (watching.abridged) {
    preload_plugin(command);
    command.environment["OCLGRIND_PLUGINS"] = simulator::library_name;
    command.environment["OCLGRIND_QUICK"] = "1";  // Or it would list all work-groups first.
    command.environment["OCLGRIND_GLOBAL_MEM_SIZE"] = cat(std::numeric_limits<std::int32_t>::max());
    command.environment[simulator::abridge_variable] = "1";
  }
  command.environment[simulator::checks_variable] = folder / simulator::sightings_file;
  if (watching.garbage) {
    command.environment[simulator::garbage_variable] = "1";
  }
  if (watching.follow) {
    command.environment[simulator::follow_variable] = as_setting(*watching.follow);
  }
}

// So that a program chooses the work-groups and tiles that it does on the real device.
std::vector<std::string> limits_of(const Device& device) {
  if (device.id == nullptr) {
    return {};
  }
  const auto max_group = common::device_info<size_t>(device.id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  const auto local_bytes = common::device_info<cl_ulong>(device.id, CL_DEVICE_LOCAL_MEM_SIZE);
  return {"--max-wgsize", cat(std::min<size_t>(max_group, 4096)), "--local-mem-size",
          cat(local_bytes)};
}

}  // namespace

void put_under_simulator(Command& command, const Watching& watching, const Settings& settings,
                         bool with_plugin, const fs::path& folder) {
  std::string options = "-cl-opt-disable";  // The optimiser would remove a bad read that is unused.
  if (with_plugin) {
    add_plugin(command, watching, folder);
  } else {
    options += cat(watching.macros ? widened_bounds : "",
                   watching.garbage ? " -ftrivial-auto-var-init=pattern" : "");
  }
  std::vector<std::string> words = {settings.oclgrind,
                                    watching.stepped ? "--interactive" : "--data-races"};
  append(words, {"--build-options", options, "--num-threads", "1", "--compute-units",
                 cat(watching.compute_units)});
  append(words, limits_of(settings.device));
  command.words.insert(command.words.begin(), words.begin(), words.end());
}

void read_simulation(const fs::path& folder, bool with_plugin, Record& record) {
  record.sightings =
      parse_sightings(read_untrusted(folder / simulator::sightings_file, longest_log).value_or(""));
  record.events =
      parse_oclgrind_log(with_plugin ? messages_of(record.sightings) : record.process.err);
}

std::vector<simulator::Sighting> parse_sightings(const std::string& text) {
  std::vector<simulator::Sighting> sightings;
  std::istringstream in(text);
  for (std::string name; in >> name && name == simulator::sighting_record;) {
    auto sighting = simulator::read_record<simulator::Sighting>(in);
    if (in) {
      sightings.push_back(std::move(sighting));
    }
  }
  return sightings;
}

}  // namespace tutor
