#include "tutor/judging/case_run.hpp"

#include "tutor/base/turns.hpp"
#include "tutor/running/probe.hpp"

namespace tutor {
namespace {

Run run_once(const Program& program, const Case& test, const Conditions& conditions,
             const std::optional<LargeFiles>& large) {
  const TemporaryFolder temporary = program.make_folder();
  const fs::path& folder = temporary.path();
  test.write_inputs(folder);
  if (large) {
    large->write_input(folder / test.inputs[0].name);
  }
  return with_output(program.run(test.arguments(), folder, conditions), test, folder, large);
}

// A call that was made to fail does not count.
bool lacked_resources(const Run& run, const Conditions& conditions) {
  return run.trace.any([&](const Call& call) {
    return call.lacked_resources() && call.position != conditions.failing_call;
  });
}

}  // namespace

Run with_output(Record record, const Case& test, const fs::path& folder,
                const std::optional<LargeFiles>& large) {
  Run run = {std::move(record)};
  const fs::path path = folder / test.output_file();
  std::error_code ignored;
  if (!fs::is_regular_file(fs::symlink_status(path, ignored))) {
    run.output_problem =
        cat("it did not write ", test.output_file(), ", the last path on its command line");
  } else if (run.process.succeeded()) {
    try {
      run.output = large ? large->read_output(path) : test.output->read(path);
    } catch (const std::exception& failure) {
      run.output_problem =
          "its output cannot be read: " + replace_all(failure.what(), folder.string() + "/", "");
    }
  }
  return run;
}

bool refused_group(const Record& run) {
  return run.trace.any(
      [](const Call& call) { return call.status() == CL_INVALID_WORK_GROUP_SIZE; });
}

// Each process takes some hundred MB of a GPU's memory before it has made a buffer, and a card has
// no swap. So a run that finds too little is made again, while all our others on a GPU wait.
Run run_case(const Program& program, const Case& test, const Conditions& conditions,
             const std::optional<LargeFiles>& large) {
  const Device& device = program.settings().device;
  if (!device.is_gpu || conditions.simulated) {
    return run_once(program, test, conditions, large);
  }
  std::optional<Turn> turn(std::in_place, gpu_locks(), Turn::Kind::shared);
  Run run = run_once(program, test, conditions, large);
  if (lacked_resources(run, conditions)) {
    turn.emplace(gpu_locks(), Turn::Kind::alone);
    run = run_once(program, test, conditions, large);
  }
  if (lacked_resources(run, conditions)) {
    if (const DeviceTrial trial = try_device(device); trial.result == DeviceTrial::Result::fails) {
      throw MachineFault(cat(device.name,
                             " has no room for even the smallest program. Close the programs that "
                             "use it, or choose another device with --device.\n",
                             trim(trial.log)));
    }
  }
  return run;
}

Finding missing_output(const Run& run) {
  return {Kind::wrong_output,
          Cause::no_output_file,
          {run.sources.host.name, 0},
          cat("The program ended without an error, but ", run.output_problem, ".")};
}

}  // namespace tutor
