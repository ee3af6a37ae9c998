#include "tutor/instructor/authoring/survivors.hpp"

#include <algorithm>

#include "tutor/analysis/edits/ranking.hpp"
#include "tutor/judging/search/edit_search.hpp"
#include "tutor/judging/search/probes.hpp"

namespace tutor {
namespace {

// Just the cases that the check simulates, or a mutant could fail here that passes there.
std::vector<Probe> simulated_probes(const Program& program, const Spec& spec) {
  std::vector<Probe> probes;
  for (const Case& test : small_cases(spec)) {
    std::optional<Probe> probe =
        test.simulate ? make_probe(program, test, 0, 4 * longest_probe) : std::nullopt;
    if (probe && probe->original.passes()) {
      probes.push_back(std::move(*probe));
    }
  }
  return probes;
}

// All the lines of each function that has run: another device's kernel has none.
std::set<int> lines_in_use(const Code& kernel, const std::vector<Probe>& probes) {
  std::set<int> in_use;
  for (const Statement& statement : kernel.statements) {
    const std::set<int> lines = kernel.lines_of(statement.all);
    const bool has_run = std::any_of(probes.begin(), probes.end(), [&](const Probe& probe) {
      return std::find_first_of(lines.begin(), lines.end(), probe.kernel_lines.begin(),
                                probe.kernel_lines.end()) != lines.end();
    });
    if (statement.kind == Statement::Kind::function && has_run) {
      in_use.insert(lines.begin(), lines.end());
    }
  }
  return in_use;
}

// The likeliest edits are also the likeliest mistakes. Those that add a safeguard make none.
std::vector<Fix> mutants_of(const Sources& solution, const Sources& skeleton,
                            SourceFile Sources::*file, const std::vector<Probe>& probes) {
  constexpr double dearest = 2.9;
  const bool is_host = file == &Sources::host;
  const Code code((solution.*file).text);
  const std::set<int> in_use = is_host ? std::set<int>() : lines_in_use(code, probes);
  const std::set<int> tasks = lines_to_suspect(
      code, {solution.*file, (skeleton.*file).text, is_host, Finding(), true, in_use, {}});
  std::vector<Fix> mutants;
  for (const Edit& edit : possible_edits(code, {is_host, tasks})) {
    if (edit.cost <= dearest && edit.parts.size() == 1 && edit.remedy == Edit::Remedy::any) {
      mutants.push_back({file, edit, solution});
    }
  }
  return mutants;
}

}  // namespace

Mutation find_survivors(const Course& course, const Exercise& exercise, const Spec& spec,
                        const Settings& settings, size_t most_checks) {
  const Sources solution = solution_sources(course, exercise);
  const Program program(solution, settings);
  const std::vector<Probe> probes = simulated_probes(program, spec);
  Mutation mutation;
  std::vector<Fix> clean;
  for (const auto file : {&Sources::kernel, &Sources::host}) {
    const std::vector<Fix> mutants =
        mutants_of(solution, skeleton_sources(course, exercise), file, probes);
    std::vector<Sources> variants(mutants.size());
    std::transform(mutants.begin(), mutants.end(), variants.begin(), std::mem_fn(&Fix::after));
    const std::vector<Progression> all = try_variants(program, variants, probes);
    for (size_t i = 0; i < all.size(); ++i) {
      if (all[i].passed == probes.size()) {
        clean.push_back(mutants[i]);
      }
    }
    mutation.tried += mutants.size();
  }
  mutation.left_out = clean.size() - std::min(clean.size(), most_checks);
  mutation.tried -= mutation.left_out;
  clean.resize(clean.size() - mutation.left_out);

  Settings brief = settings;
  brief.give_advice = brief.runs_every_stage = false;
  brief.timed = Timed::none;
  brief.jobs = 1;
  std::vector<Status> verdicts(clean.size());
  parallel_for(clean.size(), settings.jobs, [&](size_t i) {
    verdicts[i] = check(course, exercise, spec, clean[i].after(), brief).status;
  });
  for (size_t i = 0; i < clean.size(); ++i) {
    if (verdicts[i] == Status::passed) {
      const SourceFile& file = solution.*clean[i].file;
      const auto [before, after] = clean[i].text();
      Finding& survivor = mutation.survivors.emplace_back();
      survivor.where = clean[i].where();
      survivor.path = file.shown_name();
      survivor.change = {printable(before), printable(after)};
    }
  }
  std::stable_sort(
      mutation.survivors.begin(), mutation.survivors.end(), [](const Finding& a, const Finding& b) {
        return std::tie(a.where.file, a.where.line) < std::tie(b.where.file, b.where.line);
      });
  return mutation;
}

}  // namespace tutor
