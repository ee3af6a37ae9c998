// Runs the small cases under Oclgrind, which sees every access that a kernel makes.
#include <algorithm>

#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/judging/experiments.hpp"
#include "tutor/judging/output/backward_slice.hpp"
#include "tutor/judging/search/probes.hpp"

namespace tutor {
namespace {

Extents::Extent extent_of(const Grid& grid) {
  return {static_cast<std::uint64_t>(grid.width), static_cast<std::uint64_t>(grid.height)};
}

Run simulate_case(const Program& program, const Case& test, Conditions conditions) {
  Run run = run_case(program, test, conditions);
  if (missing_for_model(program.settings()) && !run.process.succeeded()) {
    conditions.simulated->macros = false;
    run = run_case(program, test, conditions);
  }
  return run;
}

// Oclgrind keeps to the specification where a driver may be lenient.
Findings find_refused_call(const Run& run) {
  Findings findings = run.process.succeeded() ? Findings() : find_failed_call(run);
  for (const Cause cause : {Cause::argument_size, Cause::argument_index, Cause::global_not_multiple,
                            Cause::host_pointer, Cause::transfer_too_large, Cause::wait_list}) {
    if (!findings.empty() && findings.front().cause == cause) {
      findings.front().details = {
          "Your own driver may let this pass. The specification does not, nor does the simulator."};
      return findings;
    }
  }
  return {};
}

// Oclgrind may have been upgraded since it was tried, as during a `watch`. So it is tried again
// before a program is blamed for keeping it from its work.
SkipReason unless_tool_is_broken(const SkipReason& skip_reason, const Settings& settings) {
  if (!skip_reason.is_own) {
    return skip_reason;
  }
  const std::optional<std::string> fault = try_simulator(settings).fault;
  return fault ? SkipReason{*fault} : skip_reason;
}

// A value that should be 0 may have had no work done on it, and would show only its last read.
size_t most_telling_index(const Expected& expected, const Grid& got) {
  const std::vector<size_t> wrong = expected.wrong_indices(got);
  const auto worked_on = std::find_if(
      wrong.begin(), wrong.end(), [&](size_t index) { return expected.grid.values[index] != 0; });
  return worked_on != wrong.end() ? *worked_on : wrong.front();
}

}  // namespace

Simulation simulate(const Program& program, const std::vector<const Case*>& cases,
                    const Conditions& conditions) {
  if (const std::optional<std::string> missing = missing_for_simulation(program.settings())) {
    return {{}, SkipReason{*missing}};
  }
  Simulation simulation;
  for (const Case* test : cases) {
    Run run = simulate_case(program, *test, conditions);
    const Expected expected = test->expect(*test);
    simulation.findings = find_kernel_faults(
        run, {test->inputs.empty() ? Extents::Extent() : extent_of(test->input()),
              extent_of(expected.grid)});
    if (simulation.findings.empty()) {
      simulation.findings = find_refused_call(run);
    }
    for (Finding& finding : simulation.findings) {
      finding.case_name = test->name();
    }
    if (!simulation.findings.empty()) {
      return {simulation.findings};
    }
    if (std::optional<SkipReason> skip_reason = find_skip_reason(run)) {
      return {{}, unless_tool_is_broken(*skip_reason, program.settings())};
    }
    simulation.runs.emplace_back(test, std::move(run));
  }
  const bool launched_unwatched =
      !missing_for_model(program.settings()) && !simulation.runs.empty() &&
      std::none_of(simulation.runs.begin(), simulation.runs.end(),
                   [](const auto& each) { return each.second.saw_launch(); });
  if (launched_unwatched) {
    const SkipReason unwatched = {"Oclgrind saw no kernel run on the small cases.", true};
    return {{}, unless_tool_is_broken(unwatched, program.settings())};
  }
  return simulation;
}

Findings find_faults_across_groups(const Program& program, const Spec& spec,
                                   const Simulation& usual) {
  const bool shares_memory =
      std::any_of(usual.runs.begin(), usual.runs.end(), [](const auto& each) {
        const auto ends = each.second.template all<event::LaunchEnd>();
        return std::any_of(ends.begin(), ends.end(),
                           [](const auto* end) { return end->local_bytes > 0; });
      });
  const Case* largest = find_largest_case(spec, spec.size_for_small_groups);
  const std::optional<Probe> probe =
      shares_memory && largest != nullptr
          ? make_probe(program, *largest, small_group, 2 * longest_probe)
          : std::nullopt;
  if (!probe || !probe->original.fault || !probe->original.has_right_output) {
    return {};
  }
  Finding finding = *probe->original.fault;
  finding.case_name = probe->test.name();
  finding.culprit.reset();
  finding.details.push_back(
      cat("The device allowed ", small_group,
          " work-items in a group for this run, so that a small case has many groups."));
  return {finding};
}

// A compiler often makes an uninitialised variable 0, and a driver local memory. If the result is
// wrong with garbage and right with 0, the kernel relies on that.
Findings find_uninitialised(const Program& program, const Simulation& simulation) {
  for (const auto& simulated : simulation.runs) {
    Case test = *simulated.first;
    Run spoilt = simulated.second;
    focus_on_wrong_output(test, spoilt);
    const Expected expected = test.expect(test);
    if (!spoilt.output || spoilt.output->shape != expected.grid.shape || spoilt.gives(expected)) {
      continue;
    }
    Conditions cleared;
    cleared.simulated = SimulatorSetup();
    if (!simulate_case(program, test, cleared).gives(expected)) {
      return {};
    }
    Finding finding = {Kind::wrong_output,
                       Cause::uninitialised_variable,
                       {program.sources().kernel.name, 0},
                       "The kernel uses a variable, or a part of one, before giving it a value."};
    const std::optional<BackwardSlice> slice = slice_of(
        program, test, expected, most_telling_index(expected, *spoilt.output), without_luck());
    if (slice && slice->reads_poison) {
      finding = {Kind::unwritten_output, Cause::reads_unwritten_memory, slice->where,
                 "This reads a buffer that nothing has written. A new buffer may hold a NaN, and "
                 "even 0 times that is NaN."};
    } else if (slice && slice->anomaly && slice->anomaly->cause != Cause::overflow &&
               slice->anomaly->cause != Cause::not_a_number) {
      finding = *slice->anomaly;
    }
    finding.details = {
        "The result is right only while that memory happens to hold something harmless, such as "
        "0."};
    finding.case_name = test.name();
    return {finding};
  }
  return {};
}

}  // namespace tutor
