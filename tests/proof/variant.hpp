// One program of a proof file, whose format README.md describes.
#pragma once

#include "tutor/course/sources.hpp"

namespace proof {

struct Expectation {
  std::string kind, cause, pattern, at;
  std::vector<std::string> says;
};

struct Variant {
  bool is_right = false;
  bool poses_as_gpu = false;
  int timeout_seconds = 0;  // 0 for the usual limit.
  std::vector<Expectation> expectations;
  tutor::Sources sources;
};

Variant load_variant(const tutor::fs::path& file, const std::string& title,
                     tutor::Sources solution);

}  // namespace proof
