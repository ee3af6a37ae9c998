// What a grading run stores, so that it can be resumed, repeated and appealed against.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tutor/base/files.hpp"
#include "tutor/judging/marks.hpp"
#include "tutor/report/documents/json.hpp"

namespace tutor {

// For Terms::target: the kernel for the device's own kind.
inline constexpr const char* own_kind = "device";

// What everyone in a class is graded under.
struct Terms {
  std::uint64_t seed = 0;
  int timeout_seconds = 0;
  std::string device;
  std::string version;
  std::string build;  // Changes with the checker, Oclgrind, common/ and the compiler's flags.
  std::vector<std::string> exercises;
  std::string rubric;
  // The kernel that is demanded: "gpu", "cpu", or own_kind. Empty: those that are finished.
  std::string target;

  std::string column;  // The roster's heading for the marks, if the instructor has named one.
  int minutes = 0;     // What an autograder has for one submission. 0 if that is not known.
  std::string course;  // The folder of --course, if there was one.

  bool varies_seed = false;      // An autograder gives each submission a fresh one.
  bool has_old_results = false;  // The file was of format 1. It is not stored.

  // Changes with each choice of the instructor's that could change a finding.
  std::string fingerprint() const;
};

// One sentence, for the top of a page.
std::string terms_summary(const Terms& terms);

std::optional<Terms> read_terms(const fs::path& file);
std::string terms_text(const Terms& terms);
// Writes the file unless it exists, even when another machine tries at the same moment.
void write_first_terms(const fs::path& file, const Terms& terms);

// Fails if the file is of a later format than this.
Json read_stored(const fs::path& file, int format);

// How one exercise's work came in.
struct Intake {
  std::string download;  // The one that held it.
  std::string version;   // Changes with the student's files.
  std::string caveat;    // What else may be their work, beside what was graded.
  std::string remark;
  bool is_late = false;
};

inline constexpr int outcomes_format = 3;
inline constexpr const char* no_work = "none";  // The version of nothing.
inline constexpr const char* not_graded = "not graded yet";

// A mark as it was last worked out. It stands when another build of the tutor opens the results.
struct Award {
  Mark mark;
  std::string rubric;  // Its fingerprint.
};

// One student's work on one exercise.
struct Outcome {
  ExerciseReport report;
  std::string key;   // Of the sources and terms that were checked. Empty if nothing was.
  std::string flag;  // Why a person must look at it before it can be marked.
  std::string html;  // The findings in full, with their pictures.
  std::vector<Repair> repairs;
  std::string build;  // Of the tutor that checked it.
  std::optional<Award> award;
  Intake intake;
  Findings unconcealed;  // The report's, with what they say of hidden stages. Never stored.

  // Whether the machine was too busy for a timing.
  bool was_disturbed() const;
};

// For work that was not started, or that needs attention.
Outcome outcome_without_check(const std::string& exercise, const std::string& flag = "");

// Empty if the file is missing or damaged, so that the work is graded again.
std::vector<Outcome> read_outcomes(const fs::path& file);
void write_outcomes(const fs::path& file, const std::vector<Outcome>& outcomes);
// Null if there is none.
const Outcome* find_outcome(const std::vector<Outcome>& outcomes, const std::string& exercise);

}  // namespace tutor
