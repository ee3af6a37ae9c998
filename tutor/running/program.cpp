#include "tutor/running/program.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/device.hpp"
#include "tutor/base/text.hpp"
#include "tutor/running/installation.hpp"

namespace tutor {
namespace {

constexpr const char* simulator_log = "oclgrind.log";
constexpr size_t longest_log = size_t{16} << 20;

// Oclgrind 21.10 gets clamp, min and max of an integer vector and a scalar wrong, and would then
// blame the kernel for the index. These macros make the scalar a vector first.
constexpr const char* widened_bounds =
    " -Dclamp(x,a,b)=clamp(x,(__typeof__(x))(a),(__typeof__(x))(b))"
    " -Dmin(x,a)=min(x,(__typeof__(x))(a)) -Dmax(x,a)=max(x,(__typeof__(x))(a))";

std::vector<std::string> simulator_words(const Settings& settings, const Conditions& conditions) {
  // The optimiser would remove a bad read whose value is not used.
  const std::string options =
      cat("-cl-opt-disable", widened_bounds,
          conditions.poison_variables ? " -ftrivial-auto-var-init=pattern" : "");
  const auto max_group =
      common::device_info<size_t>(settings.device.id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  const auto local_bytes =
      common::device_info<cl_ulong>(settings.device.id, CL_DEVICE_LOCAL_MEM_SIZE);
  return {settings.oclgrind,
          "--data-races",
          "--build-options",
          options,
          "--log",
          simulator_log,
          "--num-threads",
          "1",
          "--max-wgsize",
          cat(std::min<size_t>(max_group, 4096)),
          "--local-mem-size",
          cat(local_bytes)};
}

void run_at_full_speed(const TimedRun& timed, Command& command) {
  for (const char* name :
       {"POCL_WORK_GROUP_SPECIALIZATION", "POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT"}) {
    command.environment.erase(name);
  }
  command.environment[protocol::timed_bytes] = cat(timed.bytes);
  command.limits.cpu_seconds *= 4 * usable_cores();  // It runs many times, and on every core.
}

void read_output(const Case& test, const Conditions& conditions, const fs::path& folder, Run& run) {
  const fs::path path = folder / test.output_file();
  std::error_code ignored;
  if (!fs::is_regular_file(fs::symlink_status(path, ignored))) {
    run.output_problem =
        cat("it did not write ", test.output_file(), ", the last path on its command line");
    return;
  }
  try {
    run.output = conditions.timed ? conditions.timed->read_output(path) : test.output->read(path);
  } catch (const std::exception& failure) {
    run.output_problem =
        "its output cannot be read: " + replace_all(failure.what(), folder.string() + "/", "");
  }
}

}  // namespace

Program::Program(const Exercise& exercise, const Sources& sources, const Settings& settings)
    : sources_(sources), settings_(settings) {
  const fs::path folder = scratch_.path() / "compile";
  fs::create_directory(folder);
  compiled_ = compile_for_check(exercise, sources, folder, settings);
}

Command Program::command_for(const Case& test, const Conditions& conditions,
                             const fs::path& folder) const {
  Command command = {
      conditions.simulated ? simulator_words(settings_, conditions) : std::vector<std::string>(),
      folder};
  command.words.push_back(compiled_.executable);
  for (const std::string& word : test.arguments()) {
    command.words.push_back(word);
  }
  command.readable = {compiled_.executable};
  command.limits.cpu_seconds = settings_.timeout_seconds;
  command.limits.wall_seconds = 6 * settings_.timeout_seconds;
  command.limits.printed_bytes = size_t{16} << 20;  // Enough to print every value of a case.
  command.cancelled = conditions.cancelled;

  const Device& device = settings_.device;
  const bool sees_one_device = conditions.simulated || !installation().recorder_flags.empty();
  const bool is_gpu = settings_.pose_as_gpu.value_or(device.is_gpu);
  command.environment = {
      {"CLTUTOR_DEVICE", sees_one_device ? "0" : cat(device.position)},
      {protocol::trace, folder / protocol::trace_file},
      {protocol::device_position, cat(device.position)},
      {protocol::device_type, cat(is_gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU)},
      {protocol::max_group, cat(conditions.max_group)},
      {protocol::poison, cat(conditions.poison)},
      {protocol::blocking_reads, conditions.blocking_reads ? "1" : "0"},
      {protocol::skip_launches, conditions.skip_launches ? "1" : "0"},
      {protocol::failing_call, cat(conditions.failing_call)},
      {protocol::swapped_argument, cat(conditions.swapped_argument)},
      // Otherwise PoCL compiles the kernel again for every work-group size.
      {"POCL_WORK_GROUP_SPECIALIZATION", "0"},
      // PoCL 3 reads the first name, later versions the second.
      {"POCL_MAX_PTHREAD_COUNT", cat(conditions.threads)},
      {"POCL_CPU_MAX_CU_COUNT", cat(conditions.threads)}};
  if (!conditions.simulated) {
    command.environment[protocol::device_name] = device.name;
  }
  if (conditions.timed) {
    run_at_full_speed(*conditions.timed, command);
  }
  return command;
}

Run Program::run(const Case& test, const Conditions& conditions) const {
  const TemporaryFolder temporary(scratch_.path());
  const fs::path& folder = temporary.path();
  for (const SourceFile& file : sources_.all()) {
    write_bytes(folder / file.name, file.text);
  }
  for (const InputFile& input : test.inputs) {
    input.format->write(folder / input.name, input.grid);
  }
  if (conditions.timed) {
    conditions.timed->write_input(folder / test.inputs[0].name);
  }

  Run run = {settings_.execute(command_for(test, conditions, folder))};
  if (const std::optional<std::string> calls =
          read_untrusted(folder / protocol::trace_file, longest_log)) {
    run.trace = parse_trace(*calls);
  }
  run.simulator_log = read_untrusted(folder / simulator_log, longest_log).value_or("");
  if (run.process.succeeded()) {
    read_output(test, conditions, folder, run);
  }
  return run;
}

Location Program::locate(const Call& call) const {
  const TemporaryFolder folder(scratch_.path());
  Command command = {{"addr2line", "--basenames", "-e", compiled_.executable},
                     folder.path(),
                     {},
                     {compiled_.executable}};
  for (const std::string& address : split(call.text("stack"), ',')) {
    if (starts_with(address, "0x") && command.words.size() < 64) {
      command.words.push_back(address);
    }
  }
  for (const std::string& line : split(settings_.execute(command).out, '\n')) {
    for (const SourceFile& file : sources_.all()) {
      if (starts_with(line, file.name + ":")) {
        return {file.name, std::atoi(line.c_str() + file.name.size() + 1)};
      }
    }
  }
  return {sources_.host.name, 0};
}

}  // namespace tutor
