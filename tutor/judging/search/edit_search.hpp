// Looks for the smallest edit of a student's own lines with which their program passes.
#pragma once

#include "tutor/judging/search/edit_queue.hpp"
#include "tutor/judging/search/trials.hpp"

namespace tutor {

struct SearchResult {
  // One edit or two, the second made after the first. Unless the whole check passes with them,
  // there is at most one, which makes a case right that was wrong and spoils none.
  std::vector<Fix> fixes;
  bool passes = false;
  std::optional<Probe> failing;  // A small case on which the program fails as it stands.
};

struct Failure {
  const Program& program;
  const Sources& skeleton;
  const std::optional<Sources>& solution;   // If there is one, it suggests edits too.
  const std::optional<Program>& exchanged;  // The kernel under its host program, if that fits.
  const Spec& spec;
  Finding symptom;
  std::function<ExerciseReport(const Sources&)> check;  // The whole of it.
};

// It counts instructions and never reads the clock, so every machine finds the same.
SearchResult search_edits(const Failure& failure);

}  // namespace tutor
