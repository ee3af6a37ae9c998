#include "tutor/judging/explanation.hpp"

#include <algorithm>

#include "tutor/analysis/program/findings.hpp"
#include "tutor/analysis/source/origin.hpp"
#include "tutor/base/turns.hpp"
#include "tutor/judging/experiments.hpp"
#include "tutor/judging/halves.hpp"
#include "tutor/judging/output/backward_slice.hpp"
#include "tutor/judging/references.hpp"
#include "tutor/judging/released_skeletons.hpp"
#include "tutor/judging/schedule_list.hpp"
#include "tutor/judging/search/edit_search.hpp"
#include "tutor/judging/search/weights.hpp"
#include "tutor/judging/secrets.hpp"
#include "tutor/judging/targets.hpp"
#include "tutor/report/terminal.hpp"

namespace tutor {
namespace {

// The symptom, moved to where an edit removes it.
Finding at_fix(const Fix& fix, const std::string& proof, Finding finding) {
  const Location where = fix.where();
  const bool is_same_place = where.file == finding.where.file && where.line == finding.where.line;
  // The simulator's advice is for the usual cause, which this may not be.
  if (finding.kind >= Kind::barrier_divergence && finding.kind <= Kind::data_race) {
    finding.details.clear();
  }
  std::string words = fix.edit.mistake;
  if (is_same_place && finding.kind <= Kind::memory_flags) {
    words = finding.message + (ends_with(finding.message, ".") ? "" : ".");
  } else if (finding.cause != Cause::unknown || finding.kind != Kind::wrong_output) {
    finding.details.insert(
        finding.details.begin(),
        cat(finding.cause == Cause::known_mistake ? "The output looks like that of a known mistake"
                                                  : "What comes of it",
            is_same_place || finding.kind >= Kind::unwritten_output ? ""
                                                                    : in_line(finding.where, where),
            ": ", finding.message));
  }
  finding.message = cat(words, " ", proof);
  finding.where = where;
  return finding;
}

// Two edits of the same lines count as one.
bool is_one_change(const std::vector<Fix>& fixes) {
  return fixes.front().file == fixes.back().file && fixes.front().lines() == fixes.back().lines();
}

// Returns how many findings now stand at an edit.
size_t tell_fixes(const SearchResult& found, bool shows_edits, Findings& findings) {
  Fix first = found.fixes.front();
  const Fix& second = found.fixes.back();
  const auto change = [&](const Fix& from, const Fix& to) {
    return shows_edits
               ? std::optional(Change{printable(from.text().before), printable(to.text().after)})
               : std::nullopt;
  };
  const auto with = [](const Fix& other, const Fix& own) {
    return cat("One change here and one", in_line(other.where(), own.where()),
               " make every case pass.");
  };
  if (!found.passes) {
    first.edit.mistake = "The mistake may be in this line.";  // Its kind is not proven.
    findings.front() = at_fix(first,
                              "One change here mends some cases but not all, so there is a second "
                              "mistake, or the change only makes up for one elsewhere.",
                              findings.front());
    return 1;
  }
  if (is_one_change(found.fixes)) {
    first.edit.mistake +=
        second.edit.mistake != first.edit.mistake ? " " + second.edit.mistake : "";
    findings.front() = at_fix(first, "One change here makes every case pass.", findings.front());
    findings.front().change = change(first, second);
    return 1;
  }
  findings.front() = at_fix(first, with(second, first), findings.front());
  findings.insert(findings.begin() + 1, {findings.front().kind, Cause::unknown, second.where(),
                                         cat(second.edit.mistake, " ", with(first, second))});
  findings[0].change = change(first, first);
  findings[1].change = change(second, second);
  return 2;
}

// The case that failed was too large for a backward slice, but this one is not.
void trace_in_probe(const Program& program, const Probe& probe, Finding& finding) {
  const std::optional<BackwardSlice> slice =
      probe.wrong.empty()
          ? std::nullopt
          : slice_of(program, probe.test, probe.expected, probe.wrong.front(), probe.conditions);
  if (slice) {
    finding.where = slice->where;
    finding.message = slice->anomaly ? slice->anomaly->message : finding.message;
  }
}

struct Found : SearchResult {
  ExerciseReport verdict;  // The last that was given.
};

// Unless the failure is in a hidden stage, it sees none, or what it finds would tell of one.
Found search_for_fix(const Course& course, const Exercise& exercise, const Spec& spec,
                     const Program& program, const std::optional<Program>& exchanged,
                     Settings brief, const Finding& symptom, bool is_hidden) {
  Spec open = spec;
  while (!is_hidden && !open.stages.empty() && open.stages.back().secret) {
    open.stages.pop_back();
  }
  brief.give_advice = brief.runs_every_stage = brief.judges_every_kernel = false;
  brief.timed = Timed::none;
  brief.on_failure = nullptr;
  brief.locks.clear();
  const std::optional<Sources> solution = course.has_solution(exercise)
                                              ? std::optional(solution_sources(course, exercise))
                                              : std::nullopt;
  ExerciseReport verdict;
  SearchResult found =
      search_edits({program, starting_skeleton(course, exercise, program.sources()), solution,
                    exchanged, open, symptom, [&](const Sources& variant) {
                      return verdict = check(course, exercise, open, variant, brief);
                    }});
  if (found.passes && open.stages.size() < spec.stages.size()) {
    verdict = check(course, exercise, spec, found.fixes.back().after(), brief);
    found.passes = verdict.status == Status::passed;
  }
  return {found, verdict};
}

std::optional<Mended> mended_by(const Found& found) {
  if (found.fixes.empty()) {
    return std::nullopt;
  }
  Mended mended = {found.fixes.back().after(), is_one_change(found.fixes) ? 1 : 2};
  for (const Fix& fix : found.fixes) {
    mended.change += cat(fix.where().file, ":", fix.where().line, "\n",
                         change_text({printable(fix.text().before), printable(fix.text().after)}));
  }
  mended.verdict = found.passes ? std::optional(found.verdict) : std::nullopt;
  return mended;
}

// These are seen where they are made. An edit would hide a wrong prefix by never using one.
bool is_settled(Cause cause) {
  return cause == Cause::struct_layout || cause == Cause::source_too_short ||
         cause == Cause::source_too_long || cause == Cause::source_not_terminated ||
         cause == Cause::wrong_prefix;
}

// Experiments run the work-groups in order, with the device's own local memory. They would miss it.
bool takes_other_device(const Finding& finding) {
  return finding.cause == Cause::much_local_memory ||
         (finding.culprit && finding.culprit->schedule && !is_in_order(*finding.culprit->schedule));
}

struct Explained {
  size_t findings_at_edits = 0;
  std::optional<Mended> mended;
};

// The ways to find the cause of the first finding, of which the first that answers wins.
Explained find_cause(const Course& course, const Exercise& exercise, const Sources& sources,
                     const Settings& chosen, ExerciseReport& report, bool for_marks) {
  const Spec spec = spec_to_judge(course, exercise, chosen);
  Finding& first = report.findings.front();
  const bool is_hidden = is_secret(first, spec, report);
  const bool tells = !is_settled(first.cause) && !is_hidden;
  if (first.kind > Kind::wrong_output || first.kind == Kind::no_kernel || !(tells || for_marks) ||
      takes_other_device(first)) {
    return {};
  }
  const Settings settings =
      report.targets.empty() ? chosen : settings_for(report.targets.back(), chosen);
  const Turn turn(settings.locks, Turn::Kind::shared);
  const Program program(sources, settings);
  std::optional<Program> exchanged;
  if (course.has_solution(exercise) && first.kind > Kind::kernel_build_error) {
    if (const Sources solution = solution_sources(course, exercise);
        signatures_match(sources, solution)) {
      exchanged.emplace(with_solutions_host(sources, solution), program);
    }
  }
  Finding blamed = first;
  if (const Case* test = find_case(spec, first.case_name); test != nullptr && exchanged) {
    blame_host_if_due(program, *exchanged, *test, blamed);
  }
  const Found found =
      settings.searches && can_run_batches(settings)
          ? search_for_fix(course, exercise, spec, program, exchanged, chosen, blamed, is_hidden)
          : Found();
  if (!tells || !found.fixes.empty()) {
    return {tells ? tell_fixes(found, course.shows_edits(), report.findings) : 0, mended_by(found)};
  }
  first = blamed;
  if (found.failing && first.where.line == 0 && first.kind == Kind::wrong_output &&
      first.where.file == sources.kernel.name) {
    trace_in_probe(program, *found.failing, first);
  }
  if (found.failing && first.kind == Kind::wrong_output && first.cause == first.pattern &&
      first.where.file == sources.kernel.name) {
    compare_weights(program, *found.failing, first);
  }
  return {};
}

}  // namespace

std::optional<Mended> explain(const Course& course, const Exercise& exercise,
                              const Sources& sources, const Settings& settings,
                              ExerciseReport& report, bool for_marks) {
  if (report.status != Status::failed || report.has(Cause::open_todo)) {
    return std::nullopt;
  }
  const Sources skeleton = starting_skeleton(course, exercise, sources);
  const Explained explained = find_cause(course, exercise, sources, settings, report, for_marks);
  for (size_t i = explained.findings_at_edits; i < report.findings.size(); ++i) {
    move_to_own_line(report.findings[i], sources, skeleton);
  }
  finish(report.findings, sources);
  return explained.mended;
}

}  // namespace tutor
