#include "tutor/judging/schedule_faults.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/kernel/events.hpp"
#include "tutor/judging/schedule_list.hpp"
#include "tutor/report/profile_text.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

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

// Where a look-back gives the places of the output, stores that collide or stray are its symptoms.
Run without_symptoms(const Case& test, Run run) {
  const auto is_misplaced_store = std::mem_fn(&KernelError::is_plain_global_store);
  if (run.output && !run.gives(test.expect(test))) {
    run.errors.erase(std::remove_if(run.errors.begin(), run.errors.end(), is_misplaced_store),
                     run.errors.end());
  }
  return run;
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

}  // namespace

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

std::vector<const event::Scheduled*> launches_with_looks(const Run& run) {
  std::vector<const event::Scheduled*> all = run.all<event::Scheduled>();
  all.erase(std::remove_if(all.begin(), all.end(), [](auto* launch) { return !launch->has_looks; }),
            all.end());
  return all;
}

bool goes_wrong(const Case& test, const Run& run) {
  return !run.gives(test.expect(test)) || !find_kernel_faults(run).empty();
}

Findings faults_in(const Run& run, size_t schedule) {
  Findings faults = find_kernel_faults(run);
  for (const event::EndlessWait* wait : run.all<event::EndlessWait>()) {
    faults.push_back(endless_wait(run, *wait, schedule));
  }
  return faults;
}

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

}  // namespace tutor
