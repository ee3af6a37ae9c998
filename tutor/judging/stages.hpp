// Runs a spec's cases on the real device, each stage until its first failure.
#pragma once

#include "tutor/judging/case_run.hpp"

namespace tutor {

struct Attempt {
  const Stage* stage;
  size_t position;         // In stage->cases.
  std::optional<Run> run;  // Nothing if an earlier failure made it pointless.
  bool passed = false;
  bool excused = false;        // Passed without a result: the case is too large for an image.
  bool changes_input = false;  // Whether the right result differs from the input.

  const Case& test() const { return stage->cases[position]; }
};

// One for each case, in the spec's order. Only failed runs keep their output.
std::vector<Attempt> run_stages(const Program& program, const Spec& spec,
                                const std::atomic<bool>* cancelled = nullptr);

// Null if all passed.
const Attempt* first_failure(const std::vector<Attempt>& attempts);

std::vector<StageResult> stage_results(const Spec& spec, const std::vector<Attempt>& attempts);

}  // namespace tutor
