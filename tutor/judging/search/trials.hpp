// Tries variants of a program on small cases in the simulator, where none of them can do harm.
#pragma once

#include <set>

#include "tutor/judging/case_run.hpp"
#include "tutor/running/batch.hpp"

namespace tutor {

// Starting the simulator takes as long as so many of its instructions.
constexpr Count cost_of_process = 300'000;

struct TrialResult {
  // From 0 for a right output to 1 for one that is all wrong. Worse than that are:
  static constexpr double faulty = 2, not_built = 3;

  double badness = not_built;
  Count cost = 0;  // In instructions, or what takes as long.
  Count instructions = 0;
  bool has_right_output = false;  // Even if there was a fault.
  std::optional<Finding> fault;   // What the simulator or the recorder saw.

  bool passes() const { return badness == 0; }
};

// A case for trials, and how the program does on it as it stands.
struct Probe {
  Case test;
  Expected expected;
  Conditions conditions;  // With a limit on instructions that suits that run.
  TrialResult original;
  std::vector<size_t> wrong;   // The indices of its wrong values, if there was no fault.
  std::set<int> kernel_lines;  // That ran. Empty if that is not known.
};

// Nothing if the run takes more than `limit` instructions, unless it `may_never_end`, or if the
// program insists on larger work-groups.
std::optional<Probe> make_probe(const Program& program, const Case& test, size_t max_group,
                                Count limit, bool may_never_end = false);

// How one variant fared on a row of probes.
struct Progression {
  size_t passed = 0;
  double gain = 0;  // By how much it is less bad than the original, over those it was tried on.
  double upheaval =
      0;  // How much longer or shorter its runs are: the largest logarithm of a ratio.
  bool mends_a_case = false;  // One that is large enough to rule out luck.
  bool spoils_a_case = false;
  std::optional<Finding> fault;  // The first.
  Count cost = 0;
};

// Each variant goes from probe to probe until it fails, or for a few more while it does better than
// the original. The results do not depend on the threads.
std::vector<Progression> try_variants(const Program& original, const std::vector<Sources>& variants,
                                      const std::vector<Probe>& probes);

}  // namespace tutor
