// What an instructor can choose about grading.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tutor {

// What is left empty comes from the earlier run in the same folder, or else is the default.
struct Choices {
  std::vector<std::string> exercises;
  std::string rubric, roster, device;
  std::optional<std::uint64_t> seed;
  std::optional<int> timeout_seconds;
};

}  // namespace tutor
