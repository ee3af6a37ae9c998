// Runs the built solutions, which the build says are in PROGRAM_DIR.
#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "tests/common/support.hpp"

struct Outcome {
  int exit_code;
  std::string out, err;
};

// How a shell command names a solution. In a variable, the folder's name needs no quoting.
inline std::string program(const std::string& name) {
  setenv("PROGRAM_DIR", PROGRAM_DIR, 1);
  return "\"$PROGRAM_DIR\"/" + name;
}

inline Outcome run_shell(const std::string& command) {
  const int status = std::system(("(" + command + ") </dev/null >out 2>err").c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents("out"), contents("err")};
}

inline Outcome run(const std::string& name, const std::string& arguments) {
  return run_shell(program(name) + " " + arguments);
}

inline testing::AssertionResult fails(const Outcome& outcome, int exit_code,
                                      const std::string& cause) {
  if (outcome.exit_code != exit_code) {
    return testing::AssertionFailure() << "exit code " << outcome.exit_code << ": " << outcome.err;
  }
  return contains(outcome.err, cause);
}
