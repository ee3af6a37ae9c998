#include "tutor/judging/search/trials.hpp"

#include <algorithm>
#include <cmath>
#include <csignal>
#include <numeric>
#include <utility>

#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

// What takes as long as so many instructions: a run's start, and a token of source to compile.
constexpr Count cost_of_run = 40'000;
constexpr Count cost_of_kernel_byte = 4;
constexpr Count cost_of_host_byte = 70;
constexpr Count cost_of_endless_host = 20'000'000;

constexpr double least_gain = 0.05;

// A value that is wrong counts half, and its distance from the right one the other half.
double badness_of(const Expected& expected, const Grid& got) {
  if (got.shape != expected.grid.shape) {
    return 1;
  }
  if (expected.accepts(got)) {
    return 0;
  }
  double sum = 0;
  for (const size_t i : expected.wrong_indices(got)) {
    const double error = std::abs(got.values[i] - expected.grid.values[i]);
    sum += 0.5 + (std::isfinite(error)
                      ? 0.5 * error / (error + std::abs(expected.grid.values[i]) + 1e-30)
                      : 0.5);
  }
  return sum / got.values.size();
}

double mean_badness(const Expected& expected, const Run& run) {
  double sum = badness_of(expected, *run.output);
  for (size_t i = 0; i < expected.others.size(); ++i) {
    sum += badness_of(expected.others[i], run.other_outputs[i]);
  }
  return sum / (1 + expected.others.size());
}

TrialResult judge_trial(const Run& run, const Expected& expected) {
  const std::vector<const event::Effort*> efforts = run.all<event::Effort>();
  TrialResult result = {TrialResult::faulty,
                        cost_of_run + cost_of_kernel_byte * run.sources.kernel.text.size()};
  result.instructions = efforts.empty() ? 0 : efforts.back()->instructions;
  result.cost += result.instructions;
  result.cost += run.process.ending == Ending::signalled && run.process.code == SIGPROF
                     ? cost_of_endless_host
                     : 0;
  result.has_right_output = run.gives(expected);
  Findings faults = find_failed_call(run);
  append(faults, find_kernel_faults(run));
  append(faults, find_use_after_release(run.trace));
  append(faults, find_lost_host_memory(run.trace));
  if (!faults.empty() && is_error(faults.front().kind)) {
    result.fault = faults.front();
    result.badness = faults.front().kind == Kind::kernel_build_error ? TrialResult::not_built
                                                                     : TrialResult::faulty;
  } else if (run.output && (efforts.empty() || !efforts.back()->was_stopped)) {
    result.badness = mean_badness(expected, run);
  }
  return result;
}

void add_result(Progression& so_far, const Probe& probe, const TrialResult& result) {
  const TrialResult& original = probe.original;
  so_far.passed += result.passes() ? 1 : 0;
  so_far.gain += original.passes() ? 0 : (original.badness - result.badness) / original.badness;
  so_far.mends_a_case |= result.passes() && !original.passes() && is_telling(probe.test);
  so_far.spoils_a_case |= original.passes() && !result.passes();
  so_far.fault = so_far.fault ? so_far.fault : result.fault;
  so_far.upheaval = std::max(
      so_far.upheaval, original.badness > 1
                           ? 0
                           : std::min(2.0, std::abs(std::log2((1.0 + result.instructions) /
                                                              (1.0 + original.instructions)))));
  so_far.cost += result.cost;
}

}  // namespace

std::optional<Probe> make_probe(const Program& program, const Case& test, size_t max_group,
                                Count limit, bool may_never_end) {
  Probe probe = {test};
  probe.conditions = without_luck();
  probe.conditions.max_group = max_group;
  simulator::Trial& trial =
      probe.conditions.simulated->trial.emplace(simulator::Trial{limit, true});
  Run run =
      program.compiled().executable.empty() ? Run() : run_case(program, test, probe.conditions);
  trial.is_survey = false;
  focus_on_wrong_output(probe.test, run);
  probe.expected = probe.test.expect(probe.test);
  if (!run.trace.calls.empty()) {
    probe.original = judge_trial(run, probe.expected);
  }
  if (probe.original.badness <= 1 && !probe.original.passes() &&
      run.output->shape == probe.expected.grid.shape) {
    probe.wrong = probe.expected.wrong_indices(*run.output);
  }
  const std::vector<const event::Effort*> efforts = run.all<event::Effort>();
  if ((max_group != 0 && refused_group(run)) || (probe.original.cost > limit && !efforts.empty() &&
                                                 efforts.back()->was_stopped && !may_never_end)) {
    return std::nullopt;
  }
  // A mended program may have more to do, but one that has far more is in an endless loop.
  if (!efforts.empty() && !efforts.back()->was_stopped && run.process.succeeded()) {
    trial.limit = std::min(limit, 3 * probe.original.cost);
    const std::string source = run.trace.source_of(*run.trace.last_launch());
    const int first_line = line_at(source, source.find(run.sources.kernel.text));
    for (const event::Effort* effort : first_line != 0 ? efforts : decltype(efforts)()) {
      for (const int line : effort->lines) {
        probe.kernel_lines.insert(line - first_line + 1);
      }
    }
  }
  return probe;
}

std::vector<Progression> try_variants(const Program& original, const std::vector<Sources>& variants,
                                      const std::vector<Probe>& probes) {
  // Runs share a process, so which of them do must not depend on the machine.
  const size_t batches = variants.size() < 8 ? std::min<size_t>(variants.size(), 1)
                                             : std::max<size_t>(2, variants.size() / 32);
  std::vector<Progression> all(variants.size());
  parallel_for(batches, original.settings().jobs, [&](size_t first) {
    std::vector<Sources> share;
    for (size_t i = first; i < variants.size(); i += batches) {
      share.push_back(variants[i]);
      const std::string& host = variants[i].host.text;
      all[i].cost = host != original.sources().host.text ? cost_of_host_byte * host.size() : 0;
    }
    std::vector<size_t> left(share.size());
    std::iota(left.begin(), left.end(), 0);
    const bool has_other_hosts = share.front().host.text != original.sources().host.text;
    const Batch batch(original, std::move(share));
    for (size_t turn = 0; turn < probes.size(); ++turn) {
      const Probe& probe = probes[turn];
      Conditions conditions = probe.conditions;
      conditions.simulated->trial->limit *= has_other_hosts ? 5 : 1;  // They may launch far more.
      all[first].cost += left.empty() ? 0 : cost_of_process;
      batch.run(
          std::exchange(left, {}), probe.test.arguments(), conditions,
          [&](size_t, const fs::path& folder) { probe.test.write_inputs(folder); },
          [&](size_t i, const fs::path& folder, Record record) {
            Progression& own = all[first + i * batches];
            add_result(
                own, probe,
                judge_trial(with_output(std::move(record), probe.test, folder), probe.expected));
            if (own.passed > turn ||
                (own.gain > least_gain && !own.spoils_a_case && turn < own.passed + 2)) {
              left.push_back(i);
            }
          });
    }
  });
  return all;
}

}  // namespace tutor
