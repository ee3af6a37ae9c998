// Checks untrusted work, once the solutions have shown that this machine can be trusted to.
#pragma once

#include "tutor/base/sandbox/sandbox.hpp"
#include "tutor/course/sources.hpp"
#include "tutor/instructor/grading/records.hpp"
#include "tutor/judging/rubric.hpp"
#include "tutor/running/settings.hpp"

namespace tutor {

class Examiner {
 public:
  Examiner(const Course& course, const Terms& terms, const Device& device, SandboxPolicy policy);

  void skip_search() { settings_.searches = false; }

  // Throws if Oclgrind or its plugin is installed, and misses a planted fault.
  void require_working_tools() const;
  // Throws unless the solution earns full marks, with every check that carries any.
  void require_solution_passes(const ExerciseRubric& rubric) const;
  // A failure of the checker itself becomes the outcome's flag. Safe on several threads.
  Outcome examine(const Exercise& exercise, const Sources& sources) const;

  // For a program with a wrong result: tries it with its slip granted, and its halves apart.
  void try_for_part_marks(const ExerciseRubric& rubric, const Sources& sources,
                          Outcome& outcome) const;

  // Searches for the line at fault, which changes no mark.
  void explain(const Exercise& exercise, const Sources& sources, Outcome& outcome) const;

 private:
  // Runs `job` with the settings of a fresh sandbox, and again if the machine fails it.
  template <typename Job>
  auto confined(Timed timed, const Job& job) const;
  ExerciseReport verdict_on(const Exercise& exercise, const Sources& mixed) const;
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
