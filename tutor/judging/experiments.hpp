// The diagnoses that run a program again, under other conditions, to see what changes.
#pragma once

#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/course/course.hpp"
#include "tutor/judging/stages.hpp"

namespace tutor {

Findings explain_failed_run(const Program& program, const Attempt& failure,
                            const std::vector<Attempt>& attempts);
// For a `run` of that case that has an output, and ran under `conditions`.
Finding explain_wrong_output(const Program& program, const Attempt& failure,
                             const std::vector<Attempt>& attempts, const Run& run,
                             const Conditions& conditions);

struct Simulation {
  Findings findings;
  std::optional<SkipReason> skip_reason;          // Why the kernels were not all watched.
  std::vector<std::pair<const Case*, Run>> runs;  // If there is neither.
};

// Under Oclgrind, which sees every access. Stops at the first case with a finding.
Simulation simulate(const Program& program, const std::vector<const Case*>& cases,
                    const Conditions& conditions = without_luck());

// Simulates small cases again in small work-groups, if the kernels use local memory. A program
// whose results are wrong there may need its own size of group, so that counts for nothing.
Findings find_faults_across_groups(const Program& program, const Spec& spec,
                                   const Simulation& usual);

// `exchanged` is the same kernel under the solution's host program. If the finding is in a kernel
// that does well there, moves it to the student's host, and to the call in which the two differ.
void blame_host_if_due(const Program& program, const Program& exchanged, const Case& test,
                       Finding& finding);

// The rest are for a program whose results are right. A `representative` passed, and shows real
// work.
Findings find_uninitialised(const Program& program, const Simulation& simulation);
Findings find_missing_kernel(const Program& program, const Attempt& representative,
                             const std::vector<Attempt>& attempts, const Simulation& simulation);
Findings find_missing_technique(const Exercise& exercise, const std::vector<Attempt>& attempts,
                                const Simulation& simulation);
Findings find_serial_kernel(const Program& program, const Exercise& exercise,
                            const std::vector<Attempt>& attempts, const Simulation& simulation);

// Makes each call fail in turn, and watches whether the program notices.
Findings find_unchecked_calls(const Program& program, const Case& test, const Run& run);
// Tries a device whose work-groups hold one item.
Findings find_fixed_group_size(const Program& program, const Case& test);

}  // namespace tutor
