#include "tutor/judging/schedules.hpp"

#include <algorithm>
#include <set>

#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/kernel/events.hpp"
#include "tutor/report/profile_text.hpp"

namespace tutor {
namespace {

using Order = simulator::Schedule::Order;

struct NamedSchedule {
  simulator::Schedule schedule;
  const char* words;
};

// The first that fails is reported. An endless wait must be found before anything else.
const std::vector<NamedSchedule> schedules = {
    {{Order::plain}, "the work-groups ran one after another"},
    {{Order::second_is_last},
     "work-group 1 was held back before it published anything, while all the others ran"},
    {{Order::forward, 1, true},
     "each work-group was held back after its look-back, so that the later ones found totals but "
     "no prefix"},
    {{Order::reversed},
     "the work-groups ran in reverse order, so that every earlier tile was late"},
    {{Order::forward, 2, false},
     "each work-group was held back between its first two writes for the others"},
    {{Order::forward, 2, true},
     "each work-group was held back between its first two writes after its look-back"},
    {{Order::reversed, 1, true},
     "the work-groups ran in reverse order, and each was held back after its look-back until the "
     "late ones had finished"},
    {{Order::last_is_first, 1, true},
     "the last work-group ran first, and the others then published their totals for tiles that it "
     "had found late"},
    {{Order::random}, "the work-groups took turns at random, from one atomic to the next"}};

const std::string no_promise =
    "OpenCL does not promise that work-groups run in order, or that another one runs at all while "
    "this one waits.";

std::string small_group_note() {
  return cat("The device allowed ", small_group,
             " work-items in a group for this run, so that a small case has many tiles.");
}

Finding endless_wait(const Run& run, const event::EndlessWait& wait, size_t schedule) {
  Finding finding = {Kind::timeout, Cause::endless_wait, locate(run, wait.site)};
  finding.culprit = {wait.site.kernel, turn_of(run, wait.site.kernel, wait.site.launch), wait.item};
  const std::string count =
      wait.is_one_word
          ? cat("a word more than ", grouped(simulator::most_reads_of_word), " times")
          : cat("the same words more than ", grouped(simulator::most_polls_of_group), " times");
  const std::string seen = cat("it read ", count, ", and nothing changed.");
  if (!wait.is_poll && schedule == in_order) {
    finding.cause = Cause::kernel_never_ends;
    finding.message = cat("Work-group ", wait.group, " does not leave this loop: ", seen);
    return finding;
  }
  finding.message = cat("Work-group ", wait.group, " waits here without bound: ", seen);
  finding.details = {no_promise +
                     " So this can hang a device. Give up after a fixed number of tries, and "
                     "compute the late tile's total in this group."};
  return finding;
}

Finding wrong_result(const Case& test, const Run& run, const std::string& when) {
  const Expected expected = test.expect(test);
  Finding finding = {Kind::wrong_output, Cause::unknown, {run.sources.kernel.name, 0}, when};
  const std::vector<size_t> wrong = run.output->shape == expected.grid.shape
                                        ? expected.wrong_indices(*run.output)
                                        : std::vector<size_t>();
  if (!wrong.empty()) {
    finding.details = {cat(grouped(wrong.size()), " of ", grouped(expected.grid.values.size()),
                           " values are wrong. The first is at index ", wrong.front(), ": it is ",
                           run.output->values[wrong.front()], ", and should be ",
                           expected.grid.values[wrong.front()], ".")};
  }
  return finding;
}

Findings faults_in(const Run& run, size_t schedule) {
  Findings faults = find_kernel_faults(run);
  for (const event::EndlessWait* wait : run.all<event::EndlessWait>()) {
    faults.push_back(endless_wait(run, *wait, schedule));
  }
  return faults;
}

std::set<int> lines_run(const Run& run, const std::string& kernel) {
  std::set<int> lines;
  for (const event::Scheduled* launch : run.all<event::Scheduled>()) {
    if (launch->site.kernel == kernel) {
      lines.insert(launch->lines.begin(), launch->lines.end());
    }
  }
  return lines;
}

// The result is right in `plain`. So the suspects are the lines that only `run` came to, and else
// the write that groups were held back before.
Finding wrong_by_schedule(const Case& test, const Run& run, const Run& plain) {
  Finding finding = wrong_result(
      test, run, "The result is right when the work-groups run in order, but not in every order.");
  finding.cause = Cause::depends_on_schedule;
  for (const event::Scheduled* launch : run.all<event::Scheduled>()) {
    if (!launch->has_looks) {
      continue;
    }
    finding.culprit = {launch->site.kernel};
    const auto place = [&](int line) {
      return locate(run, {launch->site.kernel, 0, simulator::main_source, line});
    };
    if (launch->held_at) {
      finding.where = locate(run, *launch->held_at);
      finding.details.push_back(
          cat("Groups were held back just before the write in line ", finding.where.line, "."));
    }
    const auto [first, last] =
        longest_stretch(lines_run(run, launch->site.kernel), lines_run(plain, launch->site.kernel));
    if (first != last) {
      finding.where = place(first);
      finding.details.push_back(cat("Lines ", finding.where.line, " to ", place(last).line,
                                    " ran, which do not when the groups run in order."));
    }
    break;
  }
  finding.details.push_back(no_promise);
  return finding;
}

// Says in which run they were seen.
Findings seen_in(Findings findings, const Case& test, size_t schedule) {
  for (Finding& finding : findings) {
    finding.case_name = test.name();
    finding.culprit = finding.culprit.value_or(WorkItem());
    finding.culprit->schedule = schedule;
    finding.details.insert(finding.details.begin(),
                           cat("In the simulator, ", schedules[schedule].words, "."));
    finding.details.push_back(small_group_note());
  }
  return findings;
}

// The `run` under that schedule has gone wrong. One with the groups in order tells if that is why.
ScheduledRuns explain_schedule(const Program& program, const Case& test, const Run& run,
                               size_t schedule) {
  const Run plain = run_case(program, test, conditions_for_schedule(in_order));
  if (const Findings faults = faults_in(plain, in_order); !faults.empty()) {
    return {seen_in(faults, test, in_order)};
  }
  if (!plain.gives(test.expect(test))) {
    Findings findings = plain.process.succeeded() ? Findings() : find_failed_call(plain);
    if (plain.output) {
      findings = {wrong_result(test, plain, "The result is wrong in small work-groups.")};
      findings.front().cause = Cause::assumes_group_size;
    }
    const std::optional<SkipReason> skip_reason =
        findings.empty() ? find_skip_reason(plain) : std::nullopt;
    return {{}, seen_in(findings, test, in_order), skip_reason};
  }
  if (const Findings faults = faults_in(run, schedule); !faults.empty()) {
    return {seen_in(faults, test, schedule)};
  }
  if (const std::optional<SkipReason> skip_reason = find_skip_reason(run); !run.output) {
    return {{}, {}, skip_reason};
  }
  return {seen_in({wrong_by_schedule(test, run, plain)}, test, schedule)};
}

std::vector<const event::Scheduled*> launches_with_looks(const Run& run) {
  std::vector<const event::Scheduled*> all = run.all<event::Scheduled>();
  all.erase(std::remove_if(all.begin(), all.end(), [](auto* launch) { return !launch->has_looks; }),
            all.end());
  return all;
}

bool goes_wrong(const Case& test, const Run& run) {
  return !run.gives(test.expect(test)) || !find_kernel_faults(run).empty();
}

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

}  // namespace

bool ScheduledRuns::never_ends() const {
  return std::any_of(findings.begin(), findings.end(),
                     [](const Finding& finding) { return finding.kind == Kind::timeout; });
}

Conditions conditions_for_schedule(size_t schedule) {
  Conditions conditions = without_luck();
  conditions.max_group = small_group;
  conditions.simulated->local_bytes = promised_local_bytes;
  conditions.simulated->schedules = {schedules.at(schedule).schedule};
  return conditions;
}

ScheduledRuns run_schedules(const Program& program, const Spec& spec) {
  const Case* test = find_largest_case(spec, spec.size_for_schedules);
  if (test == nullptr || missing_for_model(program.settings())) {
    return {};
  }
  // To save time, a program with several launches tries as many schedules in one run.
  for (size_t first = in_order + 1, count = 0; first < schedules.size(); first += count) {
    Conditions conditions = conditions_for_schedule(first);
    for (size_t i = first + 1; i < schedules.size(); ++i) {
      conditions.simulated->schedules.push_back(schedules[i].schedule);
    }
    const Run run = run_case(program, *test, conditions);
    const std::vector<const event::Scheduled*> launches = launches_with_looks(run);
    count = std::clamp<size_t>(launches.size(), 1, schedules.size() - first);
    if (const auto waits = run.all<event::EndlessWait>(); !waits.empty()) {
      const size_t last = std::min(first + launches.size(), schedules.size() - 1);
      return waits.front()->is_poll ? ScheduledRuns{seen_in(faults_in(run, last), *test, last)}
                                    : explain_schedule(program, *test, run, last);
    }
    if (goes_wrong(*test, run)) {
      return explain_run(program, *test, run, first, count);
    }
    if (!launches.empty() && launches.front()->groups == 1) {
      return {{},
              {},
              SkipReason{cat("It takes several work-groups to try them in other orders, but ",
                             test->name(), " get only one, even if a group is limited to ",
                             small_group, " work-items."),
                         true}};
    }
  }
  return {};
}

Findings find_need_for_large_device(const Simulation& usual, const ScheduledRuns& scheduled) {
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
  return scheduled.in_small_groups;
}

}  // namespace tutor
