#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "tutor/base/text.hpp"
#include "tutor/cli/commands.hpp"
#include "tutor/judging/check.hpp"
#include "tutor/running/compiler.hpp"
#include "tutor/student/workspace.hpp"

namespace tutor {
namespace {

Compiled compile(const RunOptions& options, const fs::path& folder) {
  const Course course = options.solutions ? own_course() : student_course();
  // Lesson 0 is a program to play with. It is not in the course list, as there is nothing to check.
  if (const fs::path hello = course.root / "exercises" / "00_hello";
      options.name == "hello" || options.name == "0") {
    return compile_to_run(hello / "hello.cpp", hello, course.sample_dir(), false, folder);
  }
  const Exercise& exercise = course.find(options.name);
  if (const std::optional<std::string> missing = missing_library(exercise)) {
    throw std::runtime_error(*missing);
  }
  const fs::path host = options.solutions ? solution_sources(course, exercise).host.path
                                          : course.root / exercise.host_file();
  if (!fs::exists(host)) {
    throw std::runtime_error(
        cat(short_path(host), " is missing. For a fresh one: ./cltutor reset ", exercise.name));
  }
  const fs::path kernel_dir =
      options.solutions ? course.solution_dir(exercise) : course.root / "kernels";
  return compile_to_run(host, kernel_dir, course.sample_dir(), exercise.has("opencv"), folder);
}

}  // namespace

int run_program(const RunOptions& options) {
  const TemporaryFolder folder;
  const Compiled compiled = compile(options, folder.path());
  std::fputs(compiled.compiler.err.c_str(), stderr);
  if (compiled.executable.empty()) {
    return 1;
  }
  if (!options.device.empty()) {
    setenv("CLTUTOR_DEVICE", options.device.c_str(), 1);
  }
  std::vector<std::string> words = options.arguments;
  words.insert(words.begin(), compiled.executable);
  const ProcessResult result = run_in_foreground(words);
  if (result.ending == Ending::exited) {
    return result.code;
  }
  std::fprintf(stderr, "%s was ended by a signal: %s. ./cltutor check %s may say why.\n",
               options.name.c_str(), strsignal(result.code), options.name.c_str());
  return 128 + result.code;
}

}  // namespace tutor
