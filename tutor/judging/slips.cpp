#include "tutor/judging/slips.hpp"

#include <algorithm>

#include "tutor/judging/references.hpp"

namespace tutor {
namespace {

// Returns whether the case has that mistake.
bool grant(Case& test, const std::string& slip) {
  const auto found = std::find_if(test.mistakes.begin(), test.mistakes.end(),
                                  [&](const Mistake& mistake) { return mistake.cause == slip; });
  if (found == test.mistakes.end()) {
    return false;
  }
  test.expect = [right = test.expect, mistake = *found](const Case& self) {
    return expected_from(mistake, self, right(self));
  };
  test.mistakes.clear();
  return true;
}

bool takes_work(const Case& test) {
  const Grid result = test.expect(test).grid;
  const std::vector<double>& values = result.values;
  const bool is_blank =
      values.empty() || (values.size() > 1 && std::equal(values.begin() + result.channels,
                                                         values.end(), values.begin()));
  return !equals_input(test, result) && !is_blank;
}

}  // namespace

std::optional<Spec> spec_granting(Spec spec, const std::string& slip) {
  bool is_work = false;
  for (Stage& stage : spec.stages) {
    for (Case& test : stage.cases) {
      if (grant(test, slip) && is_telling(test) && !is_work) {
        is_work = takes_work(test);
      }
    }
  }
  if (spec.timed) {
    spec.timed->make = [make = spec.timed->make, slip](Sample sample) {
      Case test = make(std::move(sample));
      grant(test, slip);
      return test;
    };
  }
  if (spec.workload) {
    spec.workload = [make = spec.workload, slip](Scale scale) {
      Workload workload = make(scale);
      grant(workload.test, slip);
      return workload;
    };
  }
  return is_work ? std::optional(std::move(spec)) : std::nullopt;
}

Trial grant_slip(const Course& course, const Exercise& exercise, const Sources& sources,
                 const Settings& settings, ExerciseReport report) {
  Trial trial = {std::move(report)};
  if (const std::string slip = trial.slip(); slip == to_string(Kind::unfinished_read)) {
    Settings waiting = settings;
    waiting.blocking_reads = true;
    trial.granting_slip = check(course, exercise, sources, waiting);
  } else if (!slip.empty()) {
    if (const std::optional<Spec> spec =
            spec_granting(spec_to_judge(course, exercise, settings), slip)) {
      trial.granting_slip = check(course, exercise, *spec, sources, settings);
    }
  }
  return trial;
}

}  // namespace tutor
