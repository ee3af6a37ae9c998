#include "tutor/judging/schedules.hpp"

#include <algorithm>

#include "tutor/analysis/kernel/events.hpp"
#include "tutor/judging/schedule_faults.hpp"
#include "tutor/judging/schedule_list.hpp"
#include "tutor/report/profile_text.hpp"

namespace tutor {
namespace {

// A run has gone wrong whose launches had these schedules. Finds the first that does it alone.
ScheduledRuns explain_run(const Program& program, const Case& test, const Run& run, size_t first,
                          size_t count) {
  if (run.process.ending == Ending::timed_out && find_kernel_faults(run).empty()) {
    return {{}, {}, find_skip_reason(run)};
  }
  for (size_t i = first; count > 1 && i < first + count; ++i) {
    const Run alone = run_case(program, test, conditions_for_schedule(i));
    if (goes_wrong(test, alone)) {
      return explain_schedule(program, test, alone, i);
    }
  }
  return explain_schedule(program, test, run, first);
}

std::optional<Finding> find_missing_look_back(const Run& run) {
  const std::vector<const event::Scheduled*> launches = run.all<event::Scheduled>();
  if (launches.empty() || std::any_of(launches.begin(), launches.end(), [](const auto* launch) {
        return launch->has_looks || launch->reads_atomically;
      })) {
    return std::nullopt;
  }
  return Finding{Kind::technique_missing,
                 Cause::no_look_back,
                 {run.sources.kernel.name, 0},
                 "This exercise is about look-back, but no work-group reads what another has "
                 "published in the same launch.",
                 {"Publish each tile's total with an atomic, and read the earlier tiles' with "
                  "atomic_or(p, 0)."}};
}

struct Outcome {
  std::optional<ScheduledRuns> failure;
  bool has_one_group = false;  // So no schedule can change anything.
};

// Those from `first` up to `end`. To save time, a program with several launches tries as many
// schedules in one run.
Outcome try_schedules(const Program& program, const Case& test, size_t first, size_t end) {
  for (size_t count = 0; first < end; first += count) {
    Conditions conditions = conditions_for_schedule(first);
    for (size_t i = first + 1; i < end; ++i) {
      conditions.simulated->schedules.push_back(schedules[i].schedule);
    }
    const Run run = run_case(program, test, conditions);
    const std::vector<const event::Scheduled*> launches = launches_with_looks(run);
    count = std::clamp<size_t>(launches.size(), 1, end - first);
    if (const auto waits = run.all<event::EndlessWait>(); !waits.empty()) {
      const size_t last = std::min(first + launches.size(), end - 1);
      return {waits.front()->is_poll ? ScheduledRuns{seen_in(faults_in(run, last), test, last)}
                                     : explain_schedule(program, test, run, last)};
    }
    if (goes_wrong(test, run)) {
      return {explain_run(program, test, run, first, count)};
    }
    if (const std::optional<Finding> missing = find_missing_look_back(run)) {
      return {ScheduledRuns{{}, {*missing}}};
    }
    if (!launches.empty() && launches.front()->groups == 1) {
      return {std::nullopt, true};
    }
  }
  return {};
}

}  // namespace

bool ScheduledRuns::never_ends() const {
  return std::any_of(findings.begin(), findings.end(),
                     [](const Finding& finding) { return finding.kind == Kind::timeout; });
}

ScheduledRuns run_schedules(const Program& program, const Spec& spec) {
  if (const std::optional<std::string> missing = missing_for_model(program.settings())) {
    return {{}, {}, SkipReason{"No other order of work-groups was tried. " + *missing}};
  }
  const Case& small = *find_largest_case(spec, spec.size_for_schedules);
  const Case& large = *find_largest_case(spec, spec.size_for_wide_schedule);
  Outcome outcome = try_schedules(program, small, in_order + 1, wide_in_order);
  if (outcome.has_one_group) {
    outcome = try_schedules(program, large, in_order + 1, wide_in_order);
  }
  if (outcome.has_one_group) {
    const std::string why = cat(
        "No other order of work-groups can be tried: it launches only one for ", large.name(),
        ", even if a group may have just ", small_group, " work-items. Use smaller tiles there.");
    return {{}, {}, SkipReason{why, true}};
  }
  if (!outcome.failure) {
    outcome = try_schedules(program, large, wide_schedule, wide_schedule + 1);
  }
  return outcome.failure.value_or(ScheduledRuns());
}

Findings find_faults_of_right_program(const Simulation& usual, const ScheduledRuns& scheduled) {
  const std::string promise =
      cat("The device had ", bytes_text(promised_local_bytes),
          " of local memory for this run, which is all that OpenCL promises. Choose the size of a "
          "tile from CL_DEVICE_LOCAL_MEM_SIZE.");
  for (const auto& [test, run] : usual.runs) {
    for (const event::LaunchEnd* end : run.all<event::LaunchEnd>()) {
      if (end->local_bytes > promised_local_bytes) {
        const Call* launch = launch_of(run.trace, end->site.kernel);
        return {{Kind::api_error,
                 Cause::much_local_memory,
                 launch != nullptr ? launch->where : Location{run.sources.host.name, 0},
                 cat(end->site.kernel, " needs ", bytes_text(end->local_bytes),
                     " of local memory, which is more than the device has."),
                 {promise},
                 test->name()}};
      }
    }
    if (run.output && !run.gives(test->expect(*test))) {
      Finding finding = wrong_result(*test, run, "The result is wrong with less local memory.");
      finding.cause = Cause::much_local_memory;
      finding.details.push_back(promise);
      finding.case_name = test->name();
      return {finding};
    }
  }
  return scheduled.if_right;
}

}  // namespace tutor
