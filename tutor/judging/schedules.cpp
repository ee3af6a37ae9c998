#include "tutor/judging/schedules.hpp"

#include <algorithm>
#include <set>

#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/kernel/events.hpp"
#include "tutor/report/profile_text.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

using Order = simulator::Schedule::Order;
using Counted = simulator::Schedule::Counted;

struct NamedSchedule {
  simulator::Schedule schedule;
  const char* words;   // They follow "In the simulator, ".
  const char* advice;  // For a wrong result that the schedules before it do not give.
  size_t items = small_group;
};

constexpr const char* one_late_tile =
    "Check the fallback. It must compute the total of the late tile, and the look-back must then "
    "go on to the tile before that one, if there is one.";
constexpr const char* two_writes =
    "Between two writes, another group can look, or write there too. Put a flag and its whole "
    "value into one word, or write the whole value first.";
constexpr const char* two_writers =
    "A late tile's own group and the group that helps it may both publish, in either order, and "
    "their sums may round differently. Neither write may spoil the other.";

// The first that fails is reported, and an endless wait must be found before anything else.
const std::vector<NamedSchedule> schedules = {
    {{Order::plain}, "", ""},
    {{Order::second_is_last},
     "work-group 1 was held back before it published anything, while all the others ran",
     one_late_tile},
    {{Order::forward, 1, Counted::publications_after_a_look},
     "each work-group was held back before it published its prefix, so the later ones found only "
     "totals",
     "Check the look-back. It must add every total, go on to the next window, and stop only at a "
     "prefix or after tile 0."},
    {{Order::reversed},
     "the work-groups ran in reverse order, so every earlier tile was late",
     "Check the fallback. Several tiles in a row can be late, tile 0 too, and what a group "
     "publishes for a late tile is only its total."},
    {{Order::forward, 2, Counted::publications},
     "each work-group was held back between its first two writes to the others",
     two_writes},
    {{Order::forward, 2, Counted::publications_after_a_look},
     "each work-group was held back between the first two writes after its first look",
     two_writes},
    {{Order::reversed, 1, Counted::publications_after_a_look},
     "each work-group found an earlier tile late, and was then held back until that tile had "
     "finished",
     two_writers},
    {{Order::last_is_first, 1, Counted::publications_after_a_look},
     "the last work-group ran first and found every tile late, and then the others published their "
     "totals",
     two_writers},
    {{Order::reversed, 2, Counted::looks},
     "each work-group was held back between its first two looks, until the earlier tiles had "
     "finished",
     "Another group can publish between two looks. Put a flag and its value into one word, or read "
     "the flag first."},
    {{Order::random},
     "the work-groups took turns at random, from one atomic to the next",
     "Another group can publish between any two of this group's atomics."},
    // The last in small groups, so that it falls on a sort's last pass, where an unstable order
    // shows most.
    {{Order::plain, 0, Counted::publications, true},
     "the work-items of each group ran in reverse order",
     "Work-items come to an atomic in no fixed order, so what it returns is not their rank. Work "
     "out a rank from the work-items' ids."},
    // In these two a group is wider than a look-back's window.
    {{Order::plain}, "", "", warp_size},
    {{Order::first_is_last},
     "work-group 0 was held back before it published anything, while all the others ran",
     one_late_tile,
     warp_size}};
constexpr size_t in_order = 0, totals_only = 2;
const size_t wide_in_order = schedules.size() - 2, wide_schedule = schedules.size() - 1;

const std::string no_promise =
    "OpenCL does not promise that work-groups run in order, or that another one runs at all while "
    "this one waits.";

Finding endless_wait(const Run& run, const event::EndlessWait& wait, size_t schedule) {
  Finding finding = {Kind::timeout, Cause::endless_wait, locate(run, wait.site)};
  finding.culprit = {wait.site.kernel, turn_of(run, wait.site.kernel, wait.site.launch), wait.item};
  const std::string count =
      wait.is_one_word
          ? cat("a word more than ", grouped(simulator::most_reads_of_word), " times")
          : cat("the same words more than ", grouped(simulator::most_polls_of_group), " times");
  const std::string seen = cat("it read ", count, ", and nothing changed.");
  finding.message =
      cat("Work-group ", wait.group,
          wait.is_poll ? " waits here without bound: " : " does not leave this loop: ", seen);
  if (!wait.is_poll && is_in_order(schedule)) {
    finding.cause = Cause::kernel_never_ends;
  } else {
    finding.details = {no_promise +
                       " So a wait can hang the device. Give up after at most 1,000 looks, and "
                       "compute the late tile's total in this group. Then use that total, or "
                       "publish it before you look again."};
  }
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

std::vector<const event::Scheduled*> launches_with_looks(const Run& run) {
  std::vector<const event::Scheduled*> all = run.all<event::Scheduled>();
  all.erase(std::remove_if(all.begin(), all.end(), [](auto* launch) { return !launch->has_looks; }),
            all.end());
  return all;
}

// In the kernel's own file, closing braces aside.
std::set<int> lines_run(const Run& run) {
  std::set<int> lines;
  for (const event::Scheduled* launch : launches_with_looks(run)) {
    for (const int line : launch->lines) {
      const Location where = locate(run, {launch->site.kernel, 0, simulator::main_source, line});
      if (where.file == run.sources.kernel.name &&
          trim(line_text(run.sources.kernel.text, where.line)) != "}") {
        lines.insert(where.line);
      }
    }
  }
  return lines;
}

// The result is right in `plain`. The finding is at the instruction that the schedule is about, or
// else at the last lines that only `run` came to: those call the helpers, which stand above them.
Finding wrong_by_schedule(const Case& test, const Run& run, const Run& plain, size_t schedule) {
  const simulator::Schedule& how = schedules[schedule].schedule;
  Finding finding = wrong_result(
      test, run,
      cat("The result is right when the ", how.reverses_items ? "work-items" : "work-groups",
          " run in order, but not in every order."));
  finding.cause = Cause::depends_on_schedule;
  const std::vector<const event::Scheduled*> launches = launches_with_looks(run);
  if (!launches.empty()) {
    finding.culprit = {launches.front()->site.kernel, 0,
                       launches.front()->first_to_look.value_or(simulator::ItemId())};
  }
  const std::set<int> ran = lines_run(run);
  const auto ranges = ranges_not_in(ran, lines_run(plain));
  if (how.reverses_items && !launches.empty() && launches.front()->local_ticket) {
    finding.where = locate(run, *launches.front()->local_ticket);
  } else if (how.held_at > 1 && !launches.empty() && launches.front()->held_at) {
    finding.where = locate(run, *launches.front()->held_at);
    finding.details.emplace_back("The groups were held back just before this line.");
  } else if (!ranges.empty()) {
    finding.where.line = ranges.back().first;
    // If those are given code, the longest such row is usually the student's fallback.
    const auto& [first, last] = *std::max_element(
        ranges.begin(), ranges.end(),
        [](const auto& a, const auto& b) { return a.second - a.first < b.second - b.first; });
    finding.origin = {finding.where.file, *ran.lower_bound((first + last + 1) / 2)};
    std::vector<std::string> texts(ranges.size());
    std::transform(ranges.begin(), ranges.end(), texts.begin(), [](const auto& range) {
      return range.first == range.second ? cat(range.first)
                                         : cat(range.first, " to ", range.second);
    });
    finding.details.push_back(
        cat("These lines ran, which do not run when the groups are in order: ", join(texts, ", "),
            ". The mistake is often in them, or in what follows from them."));
  }
  finding.details.emplace_back(schedules[schedule].advice);
  return finding;
}

// A look at a late tile finds what the buffer held before the launch. Oclgrind's own start as 0.
std::optional<Finding> find_uncleared_buffer(const Program& program, const Case& test,
                                             size_t schedule) {
  Conditions zeros = conditions_for_schedule(schedule);
  zeros.poison = 0;
  const Run run = run_case(program, test, zeros);
  const std::vector<const event::Scheduled*> launches = launches_with_looks(run);
  const Call* launch =
      launches.empty() ? nullptr : launch_of(run.trace, launches.front()->site.kernel);
  if (launch == nullptr || !run.gives(test.expect(test))) {
    return std::nullopt;
  }
  return Finding{Kind::unwritten_output,
                 Cause::reads_unwritten_memory,
                 launch->where,
                 "The work-groups of this launch look at a buffer that nothing has cleared. The "
                 "result is right only if a new buffer happens to hold zeros.",
                 {"Clear the tiles' statuses with clEnqueueFillBuffer before every launch."}};
}

// Says in which run they were seen.
Findings seen_in(Findings findings, const Case& test, size_t schedule) {
  for (Finding& finding : findings) {
    finding.case_name = test.name();
    finding.culprit = finding.culprit.value_or(WorkItem());
    finding.culprit->schedule = schedule;
    if (!is_in_order(schedule)) {
      finding.details.insert(finding.details.begin(),
                             cat("In the simulator, ", schedules[schedule].words, "."));
    }
    finding.details.push_back(
        cat("The device allowed ", schedules[schedule].items,
            " work-items in a group for this run, so that a small case has many tiles."));
  }
  return findings;
}

// Where a look-back gives the places of the output, stores that collide or stray are its symptoms.
Run without_symptoms(const Case& test, Run run) {
  const auto is_misplaced_store = [](const KernelError& error) {
    return error.space == KernelError::Space::global && error.writes &&
           !error.accesses.front().is_atomic && !error.accesses.back().is_atomic;
  };
  if (run.output && !run.gives(test.expect(test))) {
    run.errors.erase(std::remove_if(run.errors.begin(), run.errors.end(), is_misplaced_store),
                     run.errors.end());
  }
  return run;
}

bool goes_wrong(const Case& test, const Run& run) {
  return !run.gives(test.expect(test)) || !find_kernel_faults(run).empty();
}

// The result is wrong in `plain`, where each look-back finds a prefix at once.
std::optional<Finding> find_wrong_prefix(const Program& program, const Case& test,
                                         const Run& plain) {
  const Run run = run_case(program, test, conditions_for_schedule(totals_only));
  const std::vector<const event::Scheduled*> launches = launches_with_looks(run);
  if (goes_wrong(test, run) || launches.empty() || !launches.front()->held_call) {
    return std::nullopt;
  }
  Finding finding = wrong_result(
      test, plain,
      "The result is right when a look-back finds only totals, and wrong when it finds a prefix.");
  finding.cause = Cause::wrong_prefix;
  finding.where = locate(run, *launches.front()->held_call);
  finding.details.emplace_back(
      "A prefix, which this line publishes, must be the tile's carry plus its total. A look-back "
      "must add the first prefix that it meets, and then stop.");
  return finding;
}

// The `run` under that schedule has gone wrong. One with the groups in order tells if that is why.
ScheduledRuns explain_schedule(const Program& program, const Case& test, const Run& run,
                               size_t schedule) {
  const size_t ordered = schedule == wide_schedule ? wide_in_order : in_order;
  const Run plain = run_case(program, test, conditions_for_schedule(ordered));
  if (plain.output && !plain.gives(test.expect(test)) && ordered == in_order) {
    if (const std::optional<Finding> wrong = find_wrong_prefix(program, test, plain)) {
      return {seen_in({*wrong}, test, in_order)};
    }
  }
  if (const Findings faults = faults_in(plain, ordered); !faults.empty()) {
    return {seen_in(faults, test, ordered)};
  }
  if (!plain.gives(test.expect(test))) {
    Findings findings = plain.process.succeeded() ? Findings() : find_failed_call(plain);
    if (plain.output) {
      findings = {wrong_result(test, plain, "The result is wrong in small work-groups.")};
      findings.front().cause = Cause::assumes_group_size;
    }
    const std::optional<SkipReason> skip_reason =
        findings.empty() ? find_skip_reason(plain) : std::nullopt;
    return {{}, seen_in(findings, test, ordered), skip_reason};
  }
  if (const Findings faults = faults_in(without_symptoms(test, run), schedule); !faults.empty()) {
    return {seen_in(faults, test, schedule)};
  }
  if (const std::optional<SkipReason> skip_reason = find_skip_reason(run);
      skip_reason || !run.output) {
    return {{}, {}, skip_reason};
  }
  const std::optional<Finding> uncleared = find_uncleared_buffer(program, test, schedule);
  return {seen_in({uncleared ? *uncleared : wrong_by_schedule(test, run, plain, schedule)}, test,
                  schedule)};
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

bool is_in_order(size_t schedule) {
  return schedule == in_order || schedule == wide_in_order;
}

Conditions conditions_for_schedule(size_t schedule) {
  Conditions conditions = without_luck();
  conditions.max_group = schedules.at(schedule).items;
  conditions.simulated->local_bytes = promised_local_bytes;
  conditions.simulated->schedules = {schedules.at(schedule).schedule};
  return conditions;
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
