// Measured speeds as text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tutor/report/speed_rule.hpp"

namespace tutor {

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
