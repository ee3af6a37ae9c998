#include "tutor/running/model.hpp"

#include <algorithm>
#include <limits>

#include "tutor/probes/simulator/protocol.hpp"
#include "tutor/running/profile_log.hpp"
#include "tutor/running/simulator_state.hpp"

namespace tutor {
namespace {

constexpr const char* profile_file = "profile.log";
constexpr size_t longest_profile = size_t{256} << 20;

// Oclgrind may also give up on a kernel as it is created, and then says so only on stderr.
bool simulator_gave_up(const Record& run) {
  const std::vector<LaunchProfile>& launches = run.profile.launches;
  return contains(run.process.err, "OCLGRIND FATAL ERROR") ||
         std::any_of(launches.begin(), launches.end(),
                     [](const LaunchProfile& launch) { return launch.abandoned; });
}

}  // namespace

void preload_plugin(Command& command) {
  // Oclgrind preloads its own library first, so a shell puts ours before it. LD_PRELOAD has no way
  // to quote a space, and so gets the bare name.
  const std::string preload = cat(R"(LD_LIBRARY_PATH="$0:$LD_LIBRARY_PATH" LD_PRELOAD=")",
                                  simulator::library_name, R"(:$LD_PRELOAD" exec "$@")");
  command.words.insert(command.words.begin(),
                       {"/bin/sh", "-c", preload, installation().library_dir});
}

void put_under_model(Command& command, Model model, const Settings& settings,
                     const fs::path& folder) {
  const std::vector<std::pair<std::string, std::string>> options = {
      {"--plugins", simulator::library_name},
      {"--build-options", model == Model::optimised ? "-O2" : "-O0"},
      {"--log", folder / protocol::simulator_log},
      {"--compute-units", cat(gpu::multiprocessors)},
      {"--max-wgsize", cat(gpu::group_items)},
      {"--local-mem-size", cat(16 << 20)},
      {"--global-mem-size", cat(std::numeric_limits<std::int32_t>::max())}};
  // The plugin chooses the work-groups. With --quick, Oclgrind does not list them all first.
  std::vector<std::string> words = {settings.oclgrind, "--quick"};
  for (const auto& [option, value] : options) {
    words.insert(words.end(), {option, value});
  }
  preload_plugin(command);
  command.words.insert(command.words.begin(), words.begin(), words.end());
  command.readable.push_back(plugin_path());
  command.environment[simulator::profile_variable] = folder / profile_file;
  command.environment["CLTUTOR_DEVICE"] = "0";
}

Profile read_profile(const fs::path& folder, const std::vector<SourceFile>& files) {
  return parse_profile_log(read_untrusted(folder / profile_file, longest_profile).value_or(""),
                           files);
}

Record run_modelled(const std::function<Record(Model)>& run) {
  Record record = run(Model::optimised);
  if (simulator_gave_up(record)) {
    record = run(Model::unoptimised);
    record.profile.is_optimised = false;
  }
  return record;
}

}  // namespace tutor
