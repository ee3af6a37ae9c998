// Measured speeds as text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tutor/speed/rule.hpp"

namespace tutor {

// To three figures, or to the nearest whole number: 0.183, 6.40, 1250.
std::string rounded(double value);

// One sentence, for a check's report.
std::string speed_summary(const Speed& speed);

struct BenchRow {
  std::string name;
  Speed speed;
  std::optional<Speed> plain;  // Of the exercise that this is the fast version of.
};

// A table, and a chart of each program's share of the copy rate.
std::string bench_text(const std::vector<BenchRow>& rows);

}  // namespace tutor
