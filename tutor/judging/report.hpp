// What checking found, as plain data. The terminal, JSON and HTML are views of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/io/picture.hpp"
#include "tutor/speed/rule.hpp"

namespace tutor {

// In the order in which to mend them: a cause comes before its symptoms.
enum class Kind {
  compile_error,
  kernel_build_error,
  api_error,
  image_misuse,
  memory_flags,
  barrier_divergence,
  out_of_bounds,
  data_race,
  crash,
  timeout,
  unfinished_read,
  no_kernel,
  unwritten_output,
  wrong_output,
  technique_missing,
  leak,
  too_slow,
  // Warnings, which fail nothing.
  unchecked_error,
  not_portable,
  not_checked,
};

std::string to_string(Kind kind);
inline bool is_error(Kind kind) {
  return kind < Kind::unchecked_error;
}

struct Location {
  std::string file;  // The name alone, such as "rotate.cl".
  int line = 0;      // 0 if it is about the whole file.
};

struct Finding {
  Kind kind = Kind::wrong_output;
  std::string cause;  // A stable name for scripts, finer than the kind. Empty if unknown.
  Location where;
  std::string message;                     // One or two sentences.
  std::vector<std::string> details;        // Further paragraphs, or lines of a log.
  std::string case_name;                   // The case that shows it, if any.
  std::string pattern;                     // Of wrong output, by the general tests.
  std::optional<common::Picture> picture;  // Input, expected, yours and difference, side by side.
  std::string log;                         // What the compiler or the program printed, shortened.
  // Filled in from `where` at the end of a check.
  std::string path;
  std::string source_line;
};

using Findings = std::vector<Finding>;
void append(Findings& findings, Findings more);

// The cause of the finding for a skeleton's TODO that is still there.
inline constexpr const char* open_todo = "open_todo";

enum class Status { passed, failed, not_started, skipped };
std::string to_string(Status status);

// A stage is about results alone. It can pass in a program that leaks or races.
struct StageResult {
  std::string name;
  bool passed = false;
};

struct ExerciseReport {
  std::string name;
  Status status = Status::failed;
  std::vector<StageResult> stages;
  Findings findings;              // The one to mend first comes first.
  bool memory_checked = false;    // Oclgrind saw the kernels run.
  bool releases_checked = false;  // The recorder saw the program run to its end.
  std::optional<Speed> speed;

  bool has(Kind kind) const;
  // Whether it was judged, and nothing is wrong with it but perhaps its speed.
  bool is_right() const;
};

// "passed", "passed, memory not checked", "failed", "not started" or "skipped".
std::string verdict(const ExerciseReport& report);
// "error", "warning", or "to do" for a skeleton's gap.
std::string label(const Finding& finding);
// "kernels/rotate.cl:12"
std::string place(const Finding& finding);

struct Report {
  std::string device;
  std::uint64_t seed = 0;
  std::vector<ExerciseReport> exercises;
};

}  // namespace tutor
