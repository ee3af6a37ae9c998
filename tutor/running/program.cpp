#include "tutor/running/program.hpp"

#include <algorithm>
#include <cstdlib>

#include "tutor/base/text.hpp"
#include "tutor/running/installation.hpp"

namespace tutor {
namespace {

void run_at_full_speed(size_t timed_bytes, Command& command) {
  for (const char* name :
       {"POCL_WORK_GROUP_SPECIALIZATION", "POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT"}) {
    command.environment.erase(name);
  }
  command.environment[protocol::timed_bytes] = cat(timed_bytes);
  command.limits.cpu_seconds *= 4 * usable_cores();  // It runs many times, and on every core.
}

// Reads what common/ prints when it stops a program: "FILE:LINE: TODO: TASK", or a device's limit.
void note_why_stopped(Record& record) {
  for (const std::string& line :
       split(record.process.succeeded() ? "" : record.process.err, '\n')) {
    const size_t label = line.find(": TODO: ");
    const std::vector<std::string> place = split(line.substr(0, label), ':');
    const SourceFile* file = place.size() == 2 ? record.sources.find(place[0]) : nullptr;
    if (label != std::string::npos && file != nullptr && !record.open_task) {
      record.open_task = {{file->name, std::atoi(place[1].c_str())}, line.substr(label + 8)};
    }
    record.exceeded_device |= contains(line, "CL_DEVICE_MAX_MEM_ALLOC_SIZE");
  }
}

}  // namespace

Conditions without_luck() {
  Conditions conditions;
  conditions.poison = protocol::nan_poison;
  conditions.simulated.emplace().garbage = true;
  return conditions;
}

void write_kernels(const Sources& sources, const fs::path& folder) {
  for (const SourceFile& file : sources.all()) {
    if (file.name != sources.host.name) {
      write_bytes(folder / file.name, file.text);
    }
  }
}

void impose_device(Command& command, const Settings& settings, const fs::path& folder) {
  const Device& device = settings.device;
  const bool is_gpu = settings.pose_as_gpu.value_or(device.is_gpu);
  command.environment.insert(
      {{"CLTUTOR_DEVICE", installation().recorder_flags.empty() ? cat(device.position) : "0"},
       {protocol::trace, folder / protocol::trace_file},
       {protocol::device_position, cat(device.position)},
       {protocol::device_type, cat(is_gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU)}});
}

Program::Program(const std::vector<fs::path>& files, const BuildFlags& flags,
                 const Settings& settings)
    : settings_(settings),
      compiled_(compile_users_files(files, flags, scratch_.path(), settings, sources_)) {}

Program::Program(Sources sources, const Settings& settings)
    : sources_(std::move(sources)), settings_(settings) {
  compile();
}

Program::Program(Sources sources, const Program& other)
    : sources_(std::move(sources)), settings_(other.settings_), compiled_(other.compiled_) {
  if (sources_.host.text != other.sources_.host.text) {
    compile();
  }
}

void Program::compile() {
  const fs::path folder = scratch_.path() / "compile";
  fs::create_directory(folder);
  compiled_ = compile_for_check(sources_, folder, settings_);
}

Command Program::prepare(const std::vector<std::string>& arguments, const fs::path& folder,
                         const Conditions& conditions) const {
  write_kernels(sources_, folder);
  Command command = {{compiled_.executable}, folder};
  append(command.words, arguments);
  command.readable = {compiled_.executable};
  command.limits.cpu_seconds = settings_.timeout_seconds;
  command.limits.wall_seconds = 6 * settings_.timeout_seconds;
  command.limits.printed_bytes = size_t{16} << 20;  // Enough to print every value of a case.
  command.cancelled = conditions.cancelled;

  command.environment = {{protocol::max_group, cat(conditions.max_group)},
                         {protocol::poison, cat(conditions.poison)},
                         {protocol::blocking_reads, conditions.blocking_reads ? "1" : "0"},
                         {protocol::skip_launches, conditions.skip_launches ? "1" : "0"},
                         {protocol::failing_call, cat(conditions.failing_call)},
                         // Otherwise PoCL compiles the kernel again for every work-group size.
                         {"POCL_WORK_GROUP_SPECIALIZATION", "0"},
                         // PoCL 3 reads the first name, later versions the second.
                         {"POCL_MAX_PTHREAD_COUNT", cat(conditions.threads)},
                         {"POCL_CPU_MAX_CU_COUNT", cat(conditions.threads)}};
  impose_device(command, settings_, folder);
  if (conditions.simulated) {
    command.environment["CLTUTOR_DEVICE"] = "0";
    put_under_simulator(command, *conditions.simulated, settings_, !missing_for_model(settings_));
  } else {
    command.environment[protocol::device_name] = settings_.device.name;
  }
  if (conditions.timed_bytes != 0) {
    run_at_full_speed(conditions.timed_bytes, command);
  }
  return command;
}

Record Program::run(const std::vector<std::string>& arguments, const fs::path& folder,
                    const Conditions& conditions) const {
  Record record = {sources_, settings_.execute(prepare(arguments, folder, conditions))};
  record.trace = read_trace(folder);
  locator_.locate(record.trace, compiled_.executable, sources_, make_folder().path(),
                  settings_.execute);
  record.trace.unknown_function = compiled_.unknown_function;
  if (conditions.simulated) {
    read_simulation(folder, !missing_for_model(settings_), record);
  }
  note_why_stopped(record);
  return record;
}

}  // namespace tutor
