// Checks untrusted work, once the solutions have shown that this machine can be trusted to.
#pragma once

#include "tutor/base/sandbox/sandbox.hpp"
#include "tutor/course/sources.hpp"
#include "tutor/instructor/grading/records.hpp"
#include "tutor/judging/explanation.hpp"
#include "tutor/judging/rubric.hpp"
#include "tutor/running/settings.hpp"

namespace tutor {

class Examiner {
 public:
  Examiner(const Course& course, const Terms& terms, const Device& device, SandboxPolicy policy);

  // Throws if Oclgrind or its plugin is installed, and misses a planted fault.
  void require_working_tools() const;
  // Throws unless the solution earns full marks, with every check that carries any.
  void require_solution_passes(const ExerciseRubric& rubric) const;
  // A failure of the checker itself becomes the outcome's flag. Safe on several threads.
  Outcome examine(const Exercise& exercise, const Sources& sources) const;

  // For a program that has failed: searches for the line at fault, and tries the repairs that
  // could raise its mark.
  void look_for_repairs(const ExerciseRubric& rubric, const Sources& sources,
                        Outcome& outcome) const;

 private:
  // Runs `job` with the settings of a fresh sandbox, and again if the machine fails it.
  template <typename Job>
  auto confined(Timed timed, const Job& job) const;
  ExerciseReport verdict_on(const Exercise& exercise, const Sources& repaired) const;
  std::optional<Mended> explain(const Exercise& exercise, const Sources& sources, bool for_marks,
                                Outcome& outcome) const;
  std::vector<Repair> exchange_files(const Exercise& exercise, const Sources& sources,
                                     const ExerciseReport& report) const;
  ExerciseReport check_confined(const Exercise& exercise, const Sources& sources,
                                Timed timed) const;

  const Course& course_;
  Settings settings_;
  SandboxPolicy policy_;
};

// The course, and this executable, which can work out the expected results.
std::vector<fs::path> secrets_of(const Course& course);

// One that nobody could have known beforehand, and short enough to type.
std::uint64_t fresh_seed();

// Checks work on the inputs that it was graded on. A student's `tutor` is in their course folder.
std::string replay_command(const Terms& terms, const ExerciseReport& report,
                           const std::string& tutor = "./cltutor");

}  // namespace tutor
