#include "tutor/judging/search/probes.hpp"

#include <algorithm>

#include "tutor/analysis/edits/ranking.hpp"

namespace tutor {
namespace {

constexpr Count cheap_probe = 150'000;

bool is_failed(const Probe& probe) {
  return !probe.original.passes();
}

// If not, its launch would be refused. A program that fails before its launch cannot show that.
bool asks_for_group_limit(const std::string& host) {
  return contains(host, "fit_") || contains(host, "WORK_GROUP_SIZE");
}

// Each costs a start of the simulator for every round, so only a few of either kind stay.
std::vector<Probe> most_useful(std::vector<Probe> probes, Kind symptom) {
  constexpr std::ptrdiff_t most_failed = 5;
  constexpr std::ptrdiff_t most_passed = 3;
  const auto rank = [&](const Probe& probe) {
    const bool shows_other_mistake =
        symptom < Kind::crash && is_failed(probe) && !probe.original.fault;
    return std::pair(
        probe.original.passes(),
        probe.original.cost * (is_telling(probe.test) ? 3 : 4) * (shows_other_mistake ? 3 : 1));
  };
  std::stable_sort(probes.begin(), probes.end(),
                   [&](const Probe& a, const Probe& b) { return rank(a) < rank(b); });
  const std::ptrdiff_t failed = std::count_if(probes.begin(), probes.end(), is_failed);
  while (probes.end() - probes.begin() > failed + most_passed) {
    probes.erase(probes.back().original.cost > 2 * cheap_probe ? probes.end() - 1
                                                               : probes.begin() + failed);
  }
  const auto telling = std::find_if(probes.begin(), probes.begin() + failed,
                                    [](const Probe& probe) { return is_telling(probe.test); });
  if (telling != probes.begin() + failed && telling != probes.begin()) {
    std::rotate(probes.begin() + 1, telling, telling + 1);
  }
  if (failed > most_failed) {
    probes.erase(probes.begin() + most_failed - 1, probes.begin() + failed - 1);
  }
  return probes;
}

}  // namespace

std::vector<Case> small_cases(const Spec& spec) {
  std::vector<Case> cases;
  for (const Stage& stage : spec.stages) {
    for (const Case& test : stage.cases) {
      if (test.simulate || test.size() <= largest_probe || test.is_spread()) {
        cases.push_back(scale_model(test));
      }
    }
  }
  std::stable_sort(cases.begin(), cases.end(),
                   [](const Case& a, const Case& b) { return a.size() < b.size(); });
  return cases;
}

std::vector<Probe> choose_probes(const Program& program, const Spec& spec, const Finding& symptom) {
  const std::vector<Case> cases = small_cases(spec);
  const auto survey = [&](const std::function<bool(const Case&)>& is_wanted, size_t max_group) {
    std::vector<std::optional<Probe>> made(cases.size());
    parallel_for(cases.size(), program.settings().jobs, [&](size_t i) {
      made[i] = is_wanted(cases[i]) ? make_probe(program, cases[i], max_group, longest_probe,
                                                 symptom.kind == Kind::timeout)
                                    : std::nullopt;
    });
    std::vector<Probe> found;
    for (std::optional<Probe>& probe : made) {
      if (probe) {
        found.push_back(std::move(*probe));
      }
    }
    return found;
  };
  const auto of_size = [](size_t least, size_t most) {
    return [=](const Case& test) { return test.size() >= least && test.size() <= most; };
  };
  std::vector<Probe> probes =
      survey([&](const Case& test) { return test.name() == symptom.case_name; }, 0);
  if (symptom.cause == Cause::host_never_ends) {
    return probes;  // Each further one would wait for the time limit.
  }
  const auto fails_within = [&](Count cost) {
    return std::any_of(probes.begin(), probes.end(), [&](const Probe& probe) {
      return is_failed(probe) && probe.original.cost <= cost;
    });
  };

  // Small work-groups are quicker, and have a tiny case cross their boundaries.
  const std::string& kernel = program.sources().kernel.text;
  const bool may_shrink =
      (symptom.kind > Kind::api_error || asks_for_group_limit(program.sources().host.text)) &&
      (!contains(kernel, "get_local_") ||
       (!fails_within(cheap_probe) && !names_group_size(Code(kernel))));
  std::vector<Probe> tiny =
      may_shrink ? survey(of_size(0, 150), small_group) : std::vector<Probe>();
  const size_t max_group = tiny.empty() ? 0 : small_group;
  append(probes, tiny.empty() ? survey(of_size(0, 150), 0) : tiny);
  if (!fails_within(cheap_probe)) {
    append(probes, survey(of_size(151, 400), max_group));
  }
  // Many a right program fails with just one work-item, so that takes a case that passes with it.
  for (const size_t other_group : {16, 64, 1}) {
    const std::vector<Probe> more = max_group != 0 && !fails_within(3 * cheap_probe)
                                        ? survey(of_size(30, 400), other_group)
                                        : std::vector<Probe>();
    if (other_group > small_group || !std::all_of(more.begin(), more.end(), is_failed)) {
      std::copy_if(more.begin(), more.end(), std::back_inserter(probes), is_failed);
    }
  }
  for (size_t size = 400; size < cases.back().size() && !fails_within(longest_probe); size *= 3) {
    append(probes, survey(of_size(size + 1, 3 * size), max_group));
  }
  if (max_group != 0 && !fails_within(longest_probe)) {  // It may take a large work-group.
    const std::vector<Probe> more = survey(std::mem_fn(&Case::simulate), 0);
    std::copy_if(more.begin(), more.end(), std::back_inserter(probes), is_failed);
  }
  return most_useful(std::move(probes), symptom.kind);
}

}  // namespace tutor
