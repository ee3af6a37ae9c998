#include "tutor/judging/search/edit_search.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "tutor/analysis/edits/ranking.hpp"
#include "tutor/analysis/source/own_lines.hpp"

namespace tutor {
namespace {

// In instructions. docs/architecture.md says what they come to on the clock.
constexpr Count whole_budget = 100'000'000;
constexpr Count cost_of_round = 4'000'000;
constexpr Count cost_of_real_run = 5'000'000;
constexpr Count cost_of_check = 12'000'000;
constexpr Count longest_probe = 3'000'000;

// Those on which the program fails come first, and of them the one that tells most for its cost.
std::vector<Probe> choose_probes(const Failure& failure) {
  constexpr size_t tiny = 150;
  constexpr Count cheap = 200'000;
  const Program& program = failure.program;
  const std::vector<Case> cases = small_cases(failure.spec);
  std::vector<Probe> probes;
  const auto add = [&](const std::function<bool(const Case&)>& is_wanted, size_t max_group,
                       Count limit) {
    std::vector<std::optional<Probe>> made(cases.size());
    parallel_for(cases.size(), program.settings().jobs, [&](size_t i) {
      made[i] = is_wanted(cases[i]) ? make_probe(program, cases[i], max_group, limit,
                                                 failure.symptom.kind == Kind::timeout)
                                    : std::nullopt;
    });
    for (std::optional<Probe>& probe : made) {
      if (probe) {
        probes.push_back(std::move(*probe));
      }
    }
  };
  const auto fails_within = [&](Count cost) {
    return std::any_of(probes.begin(), probes.end(), [&](const Probe& probe) {
      return !probe.original.passes() && probe.original.cost <= cost;
    });
  };
  const auto is_named = [&](const Case& test) { return test.name() == failure.symptom.case_name; };
  add(is_named, 0, longest_probe);
  // Small work-groups are quicker, and have a tiny case cross their boundaries.
  const bool may_shrink =
      !fails_within(cheap) && !names_group_size(Code(program.sources().kernel.text));
  const size_t max_group = may_shrink ? small_group : 0;
  const auto is_new = [&](const Case& test) { return may_shrink || !is_named(test); };
  add([&](const Case& test) { return test.size() <= tiny && is_new(test); }, max_group,
      longest_probe / 3);
  for (size_t size = tiny;
       size < cases.back().size() && !fails_within(size == tiny ? cheap : longest_probe);
       size *= 3) {
    add(
        [&](const Case& test) {
          return test.size() > size && test.size() <= 3 * size && is_new(test);
        },
        max_group, longest_probe);
  }
  if (probes.empty()) {
    add([&](const Case& test) { return test.size() <= tiny; }, 0, longest_probe);
  }
  const auto rank = [](const Probe& probe) {
    return std::pair(probe.original.passes(),
                     probe.original.cost * (is_telling(probe.test) ? 1 : 3));
  };
  std::stable_sort(probes.begin(), probes.end(),
                   [&](const Probe& a, const Probe& b) { return rank(a) < rank(b); });
  return probes;
}

// The search for one edit.
class Search {
 public:
  // An edit with which the program does better, but does not pass.
  struct Lead {
    Fix fix;
    Progression progression;
    bool mends_a_case = false;
  };

  Search(const Failure& failure, Count& spent)
      : failure_(failure), probes_(choose_probes(failure)), spent_(spent) {
    const Sources& sources = failure.program.sources();
    const bool shows_fault = !probes_.empty() && !probes_.front().original.passes();
    std::set<int> lines_run;
    for (const Probe& probe : probes_) {
      if (!probe.original.passes() || !shows_fault) {
        lines_run.insert(probe.kernel_lines.begin(), probe.kernel_lines.end());
      }
    }
    for (size_t i = 0; i < files.size() && !probes_.empty(); ++i) {
      const std::vector<Edit> edits =
          ranked_edits({sources.*files[i], (failure.skeleton.*files[i]).text, i == 1,
                        failure.symptom, shows_fault, lines_run});
      waiting_[i].assign(edits.begin(), edits.end());
    }
  }

  // Goes on until the whole search has cost so much. Returns an edit with which the check passes.
  std::optional<Fix> run(Count budget) {
    while (spent_ < budget && !(waiting_[0].empty() && waiting_[1].empty())) {
      const std::vector<Fix> fixes = next_round();
      std::vector<Sources> variants(fixes.size());
      std::transform(fixes.begin(), fixes.end(), variants.begin(), std::mem_fn(&Fix::after));
      const std::vector<Progression> all = try_variants(failure_.program, variants, probes_);
      const size_t probe_count = probes_.size();
      for (size_t i = 0; i < all.size(); ++i) {
        spent_ += all[i].cost;
        note_lead(fixes[i], all[i]);
      }
      for (size_t i = 0; i < all.size() && spent_ < whole_budget + cost_of_check; ++i) {
        if (all[i].passed == probe_count && passes_for_real(variants[i], probe_count)) {
          return fixes[i];
        }
      }
    }
    return std::nullopt;
  }

  const std::optional<Lead>& lead() const { return lead_; }
  const std::vector<Probe>& probes() const { return probes_; }

 private:
  static constexpr std::array files = {&Sources::kernel, &Sources::host};

  // From the file whose next edit is the likelier.
  std::vector<Fix> next_round() {
    const bool is_host =
        waiting_[0].empty() ||
        (!waiting_[1].empty() && waiting_[1].front().cost < waiting_[0].front().cost);
    std::deque<Edit>& waiting = waiting_[is_host ? 1 : 0];
    const Count each = std::max<Count>(probes_.front().original.cost, 50'000);
    std::vector<Fix> fixes;
    for (Count count = std::clamp<Count>(cost_of_round / each, is_host ? 32 : 8, 64);
         count > 0 && !waiting.empty(); --count) {
      fixes.push_back({files[is_host ? 1 : 0], waiting.front(), failure_.program.sources()});
      waiting.pop_front();
    }
    return fixes;
  }

  void note_lead(const Fix& fix, const Progression& now) {
    const auto score = [](const Progression& any) {
      return std::pair(any.passed, -any.result.badness);
    };
    const TrialResult& original = probes_[std::min(now.passed, probes_.size() - 1)].original;
    const bool is_better = now.passed > 0 ? now.result.badness <= original.badness
                                          : now.result.badness < 0.95 * original.badness;
    if (is_better && !probes_.front().original.passes() &&
        (!lead_ || score(now) > score(lead_->progression))) {
      const bool mends = std::any_of(
          probes_.begin(), probes_.begin() + now.passed,
          [](const Probe& probe) { return !probe.original.passes() && is_telling(probe.test); });
      lead_ = {fix, now, mends};
    }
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
      const Program program(variant, failure_.program.settings());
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
    for (const Case& test : small_cases(failure_.spec)) {
      if (std::optional<Probe> probe = test.name() == untried_case_
                                           ? make_probe(failure_.program, test, 0, longest_probe)
                                           : std::nullopt) {
        probes_.push_back(std::move(*probe));
      }
    }
    return false;
  }

  const Failure& failure_;
  std::vector<Probe> probes_;
  Count& spent_;
  std::array<std::deque<Edit>, 2> waiting_;
  std::optional<Lead> lead_;
  // One on which variants that pass every probe are likely to fail.
  std::string untried_case_ =
      !probes_.empty() && probes_.front().original.passes() ? failure_.symptom.case_name : "";
};

std::optional<Fix> search_after(const Failure& first, const Search::Lead& lead, Count& spent,
                                Count budget) {
  const Program program(lead.fix.after(), first.program.settings());
  Finding symptom = lead.progression.result.fault.value_or(Finding());
  symptom.case_name = first.symptom.case_name;
  const Failure rest = {program, first.skeleton, first.spec, symptom, first.check};
  return Search(rest, spent).run(budget);
}

}  // namespace

Sources Fix::after() const {
  Sources sources = before;
  (sources.*file).text = edited((before.*file).text, edit);
  return sources;
}

std::vector<Case> small_cases(const Spec& spec) {
  constexpr size_t largest = 4200;
  std::vector<Case> cases;
  for (const Stage& stage : spec.stages) {
    for (const Case& test : stage.cases) {
      if (test.simulate || scale_model(test).size() <= largest) {
        cases.push_back(scale_model(test));
      }
    }
  }
  std::stable_sort(cases.begin(), cases.end(),
                   [](const Case& a, const Case& b) { return a.size() < b.size(); });
  return cases;
}

SearchResult search_edits(const Failure& failure) {
  if (small_cases(failure.spec).empty()) {
    return {};
  }
  Count spent = 0;
  Search search(failure, spent);
  SearchResult result;
  if (!search.probes().empty() && !search.probes().front().original.passes()) {
    result.failing = search.probes().front();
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
      if (const std::optional<Fix> second =
              search_after(failure, *lead, spent, spent + whole_budget / 5)) {
        return {{lead->fix, *second}, true};
      }
    }
  }
  if (search.lead() && search.lead()->mends_a_case) {
    result.fixes = {search.lead()->fix};
  }
  return result;
}

}  // namespace tutor
