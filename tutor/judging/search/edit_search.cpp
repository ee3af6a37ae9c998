#include "tutor/judging/search/edit_search.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "tutor/analysis/edits/ranking.hpp"
#include "tutor/judging/halves.hpp"
#include "tutor/judging/search/probes.hpp"

namespace tutor {
namespace {

// In instructions. docs/findings.md says what they come to on the clock.
constexpr Count whole_budget = 140'000'000;
constexpr Count cost_of_round = 6'000'000;
constexpr Count cost_of_real_run = 6'000'000;
constexpr Count cost_of_check = 12'000'000;

// Under the solution's host program, a right kernel passes, and a kernel whose own host program
// is right fails just as before. Returns the file that this clears, if any.
WhichFile cleared_file(const Failure& failure, const std::vector<Probe>& probes) {
  if (!failure.exchanged || probes.front().original.passes()) {
    return nullptr;
  }
  // It differs from the failure's own once a first edit has been made.
  const Program exchanged(with_solutions_host(failure.program.sources(), *failure.solution),
                          *failure.exchanged);
  bool all_pass = true;
  bool all_alike = true;
  for (size_t i = 0; i < std::min<size_t>(probes.size(), 2) && !probes[i].original.passes(); ++i) {
    const TrialResult& before = probes[i].original;
    const std::optional<Probe> now =
        make_probe(exchanged, probes[i].test, probes[i].conditions.max_group, longest_probe);
    const auto line_of = [](const TrialResult& result) {
      return result.fault ? result.fault->where.line : 0;
    };
    all_pass = all_pass && now && now->original.passes();
    all_alike = all_alike && now && now->original.badness == before.badness &&
                line_of(now->original) == line_of(before);
  }
  return all_pass ? &Sources::kernel : all_alike ? &Sources::host : nullptr;
}

// The search for one edit.
class Search {
 public:
  // An edit with which the program does better, but does not pass.
  struct Lead {
    Fix fix;
    Progression progression;
  };

  Search(const Failure& failure, Count& spent)
      : failure_(failure),
        probes_(choose_probes(failure.program, failure.spec, failure.symptom)),
        spent_(spent) {
    const Sources& sources = failure.program.sources();
    const bool shows_fault = !probes_.empty() && !probes_.front().original.passes();
    // A fault that no trial shows may still be one that takes a large case, unless it is the
    // driver's or the recorder's.
    if (probes_.empty() || (!shows_fault && failure.symptom.kind < Kind::crash)) {
      return;
    }
    std::set<int> lines_passed;
    for (const Probe& probe : probes_) {
      if (!probe.original.passes() || !shows_fault) {
        lines_run_.insert(probe.kernel_lines.begin(), probe.kernel_lines.end());
      } else {
        lines_passed.insert(probe.kernel_lines.begin(), probe.kernel_lines.end());
      }
    }
    const bool may_borrow = failure.solution && failure.program.settings().borrows;
    for (const WhichFile file : {&Sources::kernel, &Sources::host}) {
      queue_.assign(
          file, ranked_edits({sources.*file, (failure.skeleton.*file).text, file == &Sources::host,
                              failure.symptom, shows_fault, lines_run_, lines_passed,
                              may_borrow ? ((*failure.solution).*file).text : ""}));
    }
    if (queue_.has_edits(&Sources::kernel) && queue_.has_edits(&Sources::host)) {
      if (const WhichFile cleared = cleared_file(failure, probes_)) {
        queue_.assign(cleared, {});
      }
    }
  }

  // Goes on until the whole search has cost so much. Returns an edit that makes the check pass.
  std::optional<Fix> run(Count budget) {
    std::vector<Fix> rematch;
    while (!rematch.empty() || (spent_ < budget && !queue_.is_empty())) {
      const bool is_rematch = !rematch.empty();
      const std::vector<Fix> fixes = is_rematch ? std::exchange(rematch, {}) : next_round();
      std::vector<Sources> variants(fixes.size());
      std::transform(fixes.begin(), fixes.end(), variants.begin(), std::mem_fn(&Fix::after));
      const std::vector<Progression> all = try_variants(failure_.program, variants, probes_);
      const size_t probe_count = probes_.size();
      std::multimap<double, size_t> clean;  // The plainest first.
      for (size_t i = 0; i < all.size(); ++i) {
        spent_ += all[i].cost;
        if (all[i].passed == probe_count) {
          clean.emplace(vagueness(fixes[i].edit) + all[i].upheaval, i);
        } else {
          note_lead(fixes[i], all[i]);
        }
      }
      if (!clean.empty() && !is_rematch && spent_ < whole_budget) {
        const Fix& best = fixes[clean.begin()->second];
        rematch = queue_.take_plainer(best, round_size(best.file));
      }
      for (const auto& [rank, i] : clean) {
        if (!rematch.empty()) {
          rematch.push_back(fixes[i]);
          continue;
        }
        if (spent_ > whole_budget + 2 * cost_of_check || only_bypasses(fixes[i])) {
          continue;
        }
        note_lead(fixes[i], all[i]);
        if (passes_for_real(variants[i], probe_count)) {
          return fixes[i];
        }
      }
    }
    return std::nullopt;
  }

  // The best lead, if it is good enough to point at.
  std::optional<Fix> partial_fix() {
    constexpr double dearest = 3;
    const bool is_telling =
        lead_ && lead_->progression.mends_a_case && lead_->fix.edit.cost <= dearest;
    return is_telling && !only_bypasses(lead_->fix) ? std::optional(lead_->fix) : std::nullopt;
  }

  const std::optional<Lead>& lead() const { return lead_; }
  const std::vector<Probe>& probes() const { return probes_; }

 private:
  size_t round_size(WhichFile file) const {
    const Count each = std::max<Count>(probes_.front().original.cost, 1);
    return file == &Sources::host ? 48 : std::clamp<Count>(cost_of_round / each, 16, 96);
  }

  std::vector<Fix> next_round() {
    const WhichFile file = queue_.next_file();
    return queue_.take(file, round_size(file));
  }

  void note_lead(const Fix& fix, const Progression& now) {
    // An edit that is less likely must do clearly better.
    const double to_beat =
        lead_ ? (fix.edit.cost < lead_->fix.edit.cost - 1.5 ? 1 : 1.05) * lead_->progression.gain
              : 0.2;
    if (now.gain > to_beat && !now.spoils_a_case && !has_proven_lead_) {
      lead_ = {fix, now};
      queue_.favour_line(fix);
    }
  }

  // An edit can also pass by keeping the wrong lines from running, where others do their work.
  bool only_bypasses(const Fix& fix) {
    if (fix.file != &Sources::kernel) {
      return false;
    }
    std::set<int> still_run = fix.lines();
    std::set<int> were_run;  // In the cases that it mends.
    const auto all_run = [&](const std::set<int>& lines) {
      return std::includes(still_run.begin(), still_run.end(), lines.begin(), lines.end());
    };
    const Program program(fix.after(), failure_.program);
    for (auto probe = probes_.rbegin(); probe != probes_.rend() && !all_run(lines_run_); ++probe) {
      const std::optional<Probe> again =
          probe->original.passes()
              ? std::nullopt
              : make_probe(program, probe->test, probe->conditions.max_group, longest_probe);
      spent_ += again ? again->original.cost + cost_of_process : 0;
      if (again && again->original.passes()) {
        were_run.insert(probe->kernel_lines.begin(), probe->kernel_lines.end());
        still_run.insert(again->kernel_lines.begin(), again->kernel_lines.end());
      }
    }
    return !all_run(were_run);
  }

  // For a variant that has passed so many probes. A case on which it fails becomes one more.
  bool passes_for_real(const Sources& variant, size_t probes_passed) {
    const std::vector<Probe> added(probes_.begin() + probes_passed, probes_.end());
    if (!added.empty()) {
      const Progression further = try_variants(failure_.program, {variant}, added).front();
      spent_ += further.cost;
      if (further.passed < added.size()) {
        return false;
      }
    }
    if (const Case* test = find_case(failure_.spec, untried_case_)) {
      spent_ += cost_of_real_run;
      const Program program(variant, failure_.program);
      if (!run_case(program, *test).gives(test->expect(*test))) {
        return false;
      }
    }
    spent_ += cost_of_check;
    const ExerciseReport report = failure_.check(variant);
    if (report.status == Status::passed) {
      return true;
    }
    untried_case_ = report.findings.empty() ? "" : report.findings.front().case_name;
    // If a likely edit fails on another case than the program did, that is another mistake's doing.
    const bool is_lead = lead_ && lead_->fix.after().fingerprint() == variant.fingerprint();
    has_proven_lead_ |=
        is_lead && lead_->fix.edit.cost < 3 && untried_case_ != failure_.symptom.case_name;
    const Case* failed = find_case(failure_.spec, untried_case_);
    const Case model = failed != nullptr ? scale_model(*failed) : Case();
    if (failed != nullptr && model.size() <= 4 * largest_probe) {
      if (std::optional<Probe> probe =
              make_probe(failure_.program, model, model.size() < failed->size() ? small_group : 0,
                         longest_probe)) {
        probes_.push_back(std::move(*probe));
        untried_case_.clear();
      }
    }
    return false;
  }

  const Failure& failure_;
  std::vector<Probe> probes_;
  Count& spent_;
  EditQueue queue_ = EditQueue(failure_.program.sources());
  std::optional<Lead> lead_;
  bool has_proven_lead_ = false;
  std::set<int> lines_run_;  // Of the kernel, in the probes that show the failure.
  // One on which variants that pass every probe are likely to fail.
  std::string untried_case_ =
      !probes_.empty() && probes_.front().original.passes() ? failure_.symptom.case_name : "";
};

std::optional<Fix> search_after(const Failure& first, const Search::Lead& lead, Count& spent,
                                Count budget) {
  const Program program(lead.fix.after(), first.program);
  Finding symptom = lead.progression.fault.value_or(
      Finding{Kind::wrong_output, Cause::unknown, {program.sources().kernel.name, 0}});
  symptom.case_name = first.symptom.case_name;
  const Failure rest = {program,    first.skeleton, first.solution, first.exchanged,
                        first.spec, symptom,        first.check};
  spent += cost_of_round;
  return Search(rest, spent).run(budget);
}

}  // namespace

SearchResult search_edits(const Failure& failure) {
  if (small_cases(failure.spec).empty()) {
    return {};
  }
  Count spent = 0;
  Search search(failure, spent);
  SearchResult result;
  for (const Probe& probe : search.probes()) {
    if (!result.failing && !probe.original.passes() && is_telling(probe.test)) {
      result.failing = probe;
    }
  }
  // With two mistakes no one edit passes, but the right one for either makes the program better.
  std::string followed;
  for (const Count tenths : {4, 8, 10}) {
    if (const std::optional<Fix> fix = search.run(whole_budget * tenths / 10)) {
      return {{*fix}, true};
    }
    const std::optional<Search::Lead>& lead = search.lead();
    if (lead && tenths < 10 && followed != lead->fix.after().fingerprint()) {
      followed = lead->fix.after().fingerprint();
      if (const std::optional<Fix> second = search_after(
              failure, *lead, spent, std::min(whole_budget, spent + whole_budget / 3))) {
        return {{lead->fix, *second}, true};
      }
    }
  }
  if (const std::optional<Fix> partial = search.partial_fix()) {
    result.fixes = {*partial};
  }
  return result;
}

}  // namespace tutor
