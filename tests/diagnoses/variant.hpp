// One program of a file of diagnoses, whose format README.md describes.
#pragma once

#include <map>
#include <optional>

#include "tutor/course/sources.hpp"

namespace diagnoses {

struct Expectation {
  std::string kind, cause, pattern, at, in, fix;
  std::vector<std::string> says;
};

struct Variant {
  std::string title;
  bool is_right = false;
  bool is_whole = false;  // It gets every run of a student's check.
  bool is_explained = false;
  bool is_searched = false;                  // The explanation tries edits.
  bool is_unaided = false;                   // None of them comes from the solution.
  std::optional<bool> poses_as_gpu = false;  // Not set: the finished kernels are judged.
  int timeout_seconds = 0;                   // 0 for the usual limit.
  std::map<std::string, std::string> environment;
  std::vector<Expectation> expectations;
  tutor::Sources sources;
};

Variant load_variant(const tutor::fs::path& file, const std::string& title,
                     tutor::Sources solution);

}  // namespace diagnoses
