// The commands for handing out, handing in and grading.
#pragma once

#include <string>
#include <vector>

#include "tutor/cli/commands.hpp"
#include "tutor/grading/choices.hpp"
#include "tutor/handout/handout.hpp"

namespace tutor {

int run_handout(const HandoutPlan& plan);

struct PackOptions {
  MachineOptions machine;
  std::vector<std::string> names;
  std::string out = "submission.zip";
};
int run_pack(const PackOptions& options);

struct GradeOptions {
  std::string submissions, out;
  Choices choices;
  std::string only;   // One student, to be graded again whether or not anything changed.
  std::string shard;  // "I/N"
  int jobs = usable_cores();
  bool no_sandbox = false;
  std::vector<std::string> visible;
};
int run_grade(const GradeOptions& options);

struct GradescopeOptions {
  std::string zip;
  Choices choices;
};
int run_gradescope(const GradescopeOptions& options);
// What the autograder's run_autograder script calls.
int run_autograde(const std::string& root);

}  // namespace tutor
