// What a grading run stores, so that it can be resumed, repeated and appealed against.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tutor/base/files.hpp"
#include "tutor/judging/report.hpp"

namespace tutor {

// What everyone in a class is graded under.
struct Terms {
  std::uint64_t seed = 0;
  int timeout_seconds = 0;
  std::string device;
  std::string version;
  std::string build;  // Changes with the checker, common/ and the compiler's flags.
  std::vector<std::string> exercises;
  std::string rubric;

  // Changes with whatever could change a finding. The rubric only changes what findings cost.
  std::string fingerprint() const;
};

// One sentence, for the top of a page.
std::string terms_summary(const Terms& terms);

std::optional<Terms> read_terms(const fs::path& file);
std::string terms_text(const Terms& terms);
// Writes the file unless it exists, even when another machine tries at the same moment.
void write_first_terms(const fs::path& file, const Terms& terms);

// One student's work on one exercise.
struct Outcome {
  ExerciseReport report;
  std::string key;    // Of the sources and terms that were checked. Empty if nothing was.
  std::string doubt;  // Why a person must look at it before it can be marked.
  std::string html;   // The findings in full, with their pictures.
};

// For work that was not started, or that has a doubt.
Outcome outcome_without_check(const std::string& exercise, const std::string& doubt = "");

// Empty if the file is missing or damaged, so that the work is graded again.
std::vector<Outcome> read_outcomes(const fs::path& file);
void write_outcomes(const fs::path& file, const std::vector<Outcome>& outcomes);
// Null if there is none.
const Outcome* find_outcome(const std::vector<Outcome>& outcomes, const std::string& exercise);

}  // namespace tutor
