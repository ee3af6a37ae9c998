#include "tutor/running/simulator.hpp"

#include <algorithm>
#include <limits>

#include "common/device.hpp"
#include "tutor/running/kernel_source.hpp"
#include "tutor/running/simulator_state.hpp"

namespace tutor {
namespace {

constexpr size_t longest_log = size_t{256} << 20;

constexpr const char* widened_bounds =
    " -Dclamp(x,a,b)=clamp(x,(__typeof__(x))(a),(__typeof__(x))(b))"
    " -Dmin(x,a)=min(x,(__typeof__(x))(a)) -Dmax(x,a)=max(x,(__typeof__(x))(a))";

std::string build_options(const SimulatorSetup& setup, bool with_plugin) {
  if (setup.job == Job::profile) {
    return setup.optimised ? "-O2" : "-O0";
  }
  // The optimiser would remove a bad read that is unused.
  return cat("-cl-opt-disable", !with_plugin && setup.macros ? widened_bounds : "",
             !with_plugin && setup.garbage ? " -ftrivial-auto-var-init=pattern" : "");
}

// Returns the largest work-group. A program then chooses the groups and tiles that it does on the
// real device, and a replay is given whatever it has chosen.
size_t imitate_device(Command& command, const SimulatorSetup& setup, const Device& device) {
  if (setup.job == Job::profile) {
    pose_as_model(command);
    return gpu::group_items;
  }
  if (setup.budget != 0 || device.id == nullptr) {
    return 1 << 16;
  }
  command.environment[protocol::local_bytes] = cat(
      setup.local_bytes != 0 ? setup.local_bytes
                             : common::device_info<cl_ulong>(device.id, CL_DEVICE_LOCAL_MEM_SIZE));
  return std::min<size_t>(common::device_info<size_t>(device.id, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                          4096);
}

bool makes_sense(const WarpRequest& request) {
  const int width = request.width;
  return static_cast<size_t>(request.access) < access_kinds.size() && width >= 1 && width <= 16 &&
         (width & (width - 1)) == 0 &&
         std::count(request.addresses.begin(), request.addresses.end(), WarpRequest::idle) <
             warp_size;
}

bool makes_sense(const LaunchProfile& launch) {
  return std::all_of(launch.local_size.begin(), launch.local_size.end(),
                     [](Count side) { return side >= 1 && side <= gpu::group_items; }) &&
         std::all_of(launch.lines.begin(), launch.lines.end(), [](const LineProfile& line) {
           return std::all_of(line.examples.begin(), line.examples.end(),
                              [](const WarpRequest& example) { return makes_sense(example); });
         });
}

// Each line gets its place in one of the program's files.
Profile profile_of(const Record& run) {
  Profile profile;
  Sources sources = run.sources;
  std::string source = run.replayed_source;
  std::map<std::pair<std::string, int>, Location> places;
  for (const event::Profiled* profiled : run.all<event::Profiled>()) {
    if (!makes_sense(profiled->launch)) {
      break;
    }
    if (!profiled->source.empty() && run.replayed_source.empty()) {
      source = profiled->source;
      sources.add_unnamed(source);
      places.clear();
    }
    LaunchProfile& launch = profile.launches.emplace_back(profiled->launch);
    launch.kernel = printable(launch.kernel);
    for (LineProfile& line : launch.lines) {
      const auto [place, is_new] = places.try_emplace({line.file, line.line});
      if (is_new) {
        place->second = locate_kernel_line(sources, source, line.file, line.line);
      }
      const SourceFile* file = sources.find(place->second.file);
      line.file = printable(file != nullptr ? file->shown_name() : place->second.file);
      line.line = place->second.line;
      profile.files.try_emplace(line.file, file != nullptr ? file->text : "");
    }
  }
  return profile;
}

// Oclgrind may also give up on a kernel as it is created, and then says so only on stderr.
bool simulator_gave_up(const Record& run) {
  const std::vector<LaunchProfile>& launches = run.profile.launches;
  return contains(run.process.err, "OCLGRIND FATAL ERROR") ||
         std::any_of(launches.begin(), launches.end(),
                     [](const LaunchProfile& launch) { return launch.abandoned; });
}

}  // namespace

SimulatorSetup tracking(const simulator::Target& target) {
  SimulatorSetup setup;
  setup.garbage = true;
  setup.tracked = target;
  return setup;
}

void pose_as_model(Command& command) {
  command.environment[protocol::as_model] = "1";
  command.environment[protocol::device_type] = cat(CL_DEVICE_TYPE_GPU);
  command.environment[protocol::max_group] = cat(gpu::group_items);
  command.environment[protocol::local_bytes] = cat(gpu::group_local_bytes);
}

void put_under_simulator(Command& command, SimulatorSetup setup, const Settings& settings,
                         bool with_plugin) {
  // It is given local memory to spare, as it charges the kernel `sum` for the arrays of `sum2` too.
  std::vector<std::string> words = {settings.oclgrind};
  for (const auto& [option, value] : std::map<std::string, std::string>{
           {"--build-options", build_options(setup, with_plugin)},
           {"--num-threads", "1"},
           {"--compute-units", cat(setup.compute_units)},
           {"--max-wgsize", cat(imitate_device(command, setup, settings.device))},
           {"--local-mem-size", cat(64 << 20)}}) {
    append(words, {option, value});
  }
  if (setup.job == Job::step) {
    words.emplace_back("--interactive");
  }
  if (setup.job == Job::profile || setup.budget != 0) {
    // The plugin chooses the work-groups. With --quick, Oclgrind does not list them all first.
    const std::string most = cat(std::numeric_limits<std::int32_t>::max());
    append(words, {"--quick", "--global-mem-size", most, "--constant-mem-size", most});
  } else if (setup.job == Job::check && !setup.trial) {
    words.emplace_back("--data-races");
  }
  command.words.insert(command.words.begin(), words.begin(), words.end());
  command.environment[protocol::simulated] = "1";
  if (with_plugin) {
    setup.events_path = command.folder / simulator::events_file;
    command.environment[simulator::options_variable] = to_record<simulator::Options>(setup);
    command.environment["OCLGRIND_PLUGINS"] = plugin_path();
    command.environment["OCLGRIND_LOG"] = "/dev/null";
    command.readable.push_back(plugin_path());
  }
}

void read_simulation(const fs::path& folder, bool with_plugin, Record& record) {
  record.events = parse_records<simulator::Event>(
      read_untrusted(folder / simulator::events_file, longest_log).value_or(""));
  record.errors =
      with_plugin ? errors_among(record.events) : parse_oclgrind_log(record.process.err);
  record.profile = profile_of(record);
}

Record run_modelled(const std::function<Record(const SimulatorSetup&)>& run) {
  SimulatorSetup setup;
  setup.job = Job::profile;
  Record record = run(setup);
  if (simulator_gave_up(record)) {
    setup.optimised = false;
    record = run(setup);
    record.profile.is_optimised = false;
  }
  return record;
}

}  // namespace tutor
