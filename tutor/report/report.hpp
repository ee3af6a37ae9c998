// What checking found, as plain data. The terminal, JSON and HTML are views of it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/io/picture.hpp"
#include "tutor/report/cause.hpp"
#include "tutor/report/speed_rule.hpp"

namespace tutor {

// In the order in which to fix them: a cause comes before its symptoms.
NAMED_ENUM(Kind, compile_error, kernel_build_error, api_error, image_misuse, memory_flags,
           barrier_divergence, out_of_bounds, data_race, crash, timeout, unfinished_read, no_kernel,
           unwritten_output, wrong_output, technique_missing, leak, inefficient, too_slow,
           // Warnings, which fail nothing.
           unchecked_error, suspicious, not_portable, not_checked)

inline bool is_error(Kind kind) {
  return kind < Kind::unchecked_error;
}

struct Location {
  std::string file;  // The name alone, such as "rotate.cl".
  int line = 0;      // 0 if it is about the whole file.
};

// " in line 12", with the file if the finding that says so is in another. Empty if it is not known.
std::string in_line(const Location& other, const Location& finding);

struct WorkItem {
  std::string kernel;
  size_t launch = 0;  // Which of that kernel's launches, from 0.
  std::array<std::uint64_t, 3> id = {};
  std::string case_name;           // If it is not the finding's.
  std::optional<size_t> schedule;  // Which of the checker's, if it ran under one.
};

// Lines of a file as they are, and as they would be after an edit with which the check passes.
struct Change {
  std::string before, after;
};

struct Finding {
  Kind kind = Kind::wrong_output;
  Cause cause = Cause::unknown;
  Location where;
  std::string message;                     // One or two sentences.
  std::vector<std::string> details;        // Further paragraphs, or lines of a log.
  std::string case_name;                   // The case that shows it, if any.
  Cause pattern = Cause::unknown;          // Of wrong output, by the general tests.
  std::optional<common::Picture> picture;  // Input, expected, yours and difference, side by side.
  std::string log;                         // What the compiler or the program printed, shortened.
  std::string mistake;                     // Its name, if the cause is a spec's known mistake.
  std::optional<WorkItem> culprit;         // The one to step through, if that is known.
  Location origin;               // An earlier call that makes the one at `where` wrong, if any.
  std::optional<Change> change;  // As good as the last hint, so not every view shows it.
  bool is_concealed = false;  // It is of a hidden stage, and says no more than a student may know.
  // Filled in from `where` at the end of a check.
  std::string path;
  std::string source_line;
};

using Findings = std::vector<Finding>;

// As scripts see them. Empty if unknown.
std::string cause_name(const Finding& finding);
std::string pattern_name(const Finding& finding);

NAMED_ENUM(Status, passed, failed, not_started, skipped)

// The kind of device that a kernel is written for.
NAMED_ENUM(Target, gpu, cpu)

// A stage is about results alone. It can pass in a program that leaks or races.
struct StageResult {
  std::string name;
  bool passed = false;
};

struct ExerciseReport {
  std::string name;
  Status status = Status::failed;
  std::vector<StageResult> stages;
  Findings findings;              // The one to fix first comes first.
  bool memory_checked = false;    // Oclgrind saw the kernels run.
  bool releases_checked = false;  // The recorder saw the program run to its end.
  std::optional<Speed> speed;
  std::vector<Target> targets;  // Which of its two kernels were judged, if it has two.
  bool counts_checked = false;  // A GPU kernel was held to all the limits that its lesson has.
  std::string cpu_device;       // Where the CPU kernel ran, if the chosen device is a GPU.

  bool has(Kind kind) const;
  bool has(Cause cause) const;
  bool all_stages_passed() const;
  // Whether it was judged, and nothing is wrong with it but perhaps its speed.
  bool is_right() const;
};

// "passed", "passed, memory not checked", "failed", "not started" or "skipped".
std::string verdict(const ExerciseReport& report);
// "the GPU kernel", "both kernels", or nothing for an exercise that has just one.
std::string judged_kernels(const ExerciseReport& report);
// "error", "warning", or "to do" for a skeleton's gap.
std::string label(const Finding& finding);
// "kernels/rotate.cl:12", or the file alone if the line is not known.
std::string place(const Finding& finding);

struct Report {
  std::string device;
  std::uint64_t seed = 0;
  std::vector<ExerciseReport> exercises;
};

}  // namespace tutor
