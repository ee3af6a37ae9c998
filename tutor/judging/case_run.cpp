#include "tutor/judging/case_run.hpp"

#include <algorithm>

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

bool Run::gives(const Expected& expected) const {
  return output && expected.accepts(*output) &&
         std::equal(expected.others.begin(), expected.others.end(), other_outputs.begin(),
                    other_outputs.end(),
                    [](const Expected& other, const Grid& got) { return other.accepts(got); });
}

Run with_output(Record record, const Case& test, const fs::path& folder,
                const std::optional<LargeFiles>& large) {
  Run run = {std::move(record)};
  std::vector<Grid> grids;
  for (const auto& [name, format] : test.output_files()) {
    std::error_code ignored;
    if (!fs::is_regular_file(fs::symlink_status(folder / name, ignored))) {
      run.output_problem =
          cat("it did not write ", name, ", ",
              test.has_several_outputs() ? cat("one of the last ", test.outputs.size(), " paths")
                                         : "the last path",
              " on its command line");
      return run;
    }
    if (!run.process.succeeded()) {
      return run;
    }
    try {
      grids.push_back(large ? large->read_output(folder / name) : format->read(folder / name));
    } catch (const std::exception& failure) {
      run.output_problem =
          "its output cannot be read: " + replace_all(failure.what(), folder.string() + "/", "");
      return run;
    }
  }
  run.output = std::move(grids.front());
  grids.erase(grids.begin());
  run.other_outputs = std::move(grids);
  return run;
}

void focus_on_wrong_output(Case& test, Run& run) {
  std::vector<Grid>& others = run.other_outputs;
  for (size_t left = others.size(); left > 0 && test.expect(test).accepts(*run.output); --left) {
    test = each_output(test)[1];
    std::swap(*run.output, others.front());
    std::rotate(others.begin(), others.begin() + 1, others.end());
  }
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
