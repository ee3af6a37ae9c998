// The commands for handing out and grading.
#pragma once

#include <string>
#include <vector>

#include "tutor/cli/commands.hpp"
#include "tutor/instructor/grading/setup.hpp"
#include "tutor/instructor/handout/handout.hpp"

namespace tutor {

struct NewOptions {
  std::string name;
  std::string like = "negaposi";
};
int run_new(const NewOptions& options);

struct VerifyOptions {
  MachineOptions machine;
  std::string folder;
};
int run_verify(const VerifyOptions& options);

int run_handout(const HandoutPlan& plan);

struct GradeOptions {
  std::vector<std::string> downloads;
  std::string out;
  Choices choices;
  std::string only;   // One student, to be graded again whether or not anything changed.
  std::string shard;  // "I/N"
  int jobs = usable_cores();
  bool regrade = false;
  bool no_sandbox = false;
  std::vector<std::string> visible;
};
int run_grade(const GradeOptions& options);

struct GradescopeOptions {
  std::string zip;
  Choices choices;
  int minutes = 10;
};
int run_gradescope(const GradescopeOptions& options);
// What the autograder's two scripts call.
struct AutogradeOptions {
  std::string root;
  bool solutions = false;
};

int run_autograde(const AutogradeOptions& options);

}  // namespace tutor
