// The GPU model against hardware: Nsight Compute's counts, which count.sh stored in h100.tsv, and
// the times that time_launches stored in rates.tsv.
#include <gtest/gtest.h>

#include <cmath>
#include <iostream>

#include "tests/model/launches.hpp"
#include "tutor/analysis/profile/profile.hpp"
#include "tutor/base/text.hpp"
#include "tutor/running/capture.hpp"
#include "tutor/running/simulator_state.hpp"

namespace tutor {
namespace {

// In the order of the table's columns.
constexpr std::array counted = {AccessType::global_load, AccessType::global_store,
                                AccessType::local_load, AccessType::local_store};

struct Agreement {
  int counters = 0;
  int exact = 0;
  int close = 0;  // Within 10%.

  void add(double model, double hardware) {
    ++counters;
    exact += model == hardware ? 1 : 0;
    close += std::abs(model - hardware) <= 0.1 * hardware ? 1 : 0;
  }
};

std::vector<std::vector<std::string>> hardware_rows(const std::string& file) {
  std::vector<std::vector<std::string>> rows;
  for (const std::string& line : split(read_bytes(SOURCE_DIR "/tests/model/" + file), '\n')) {
    if (!starts_with(line, "#") && !starts_with(line, "launch\t")) {
      rows.push_back(split(line, '\t'));
    }
  }
  return rows;
}

class GpuModel : public testing::Test {
 protected:
  void SetUp() override {
    if (const std::optional<std::string> missing = missing_for_model(settings_)) {
      GTEST_SKIP() << *missing;
    }
  }

  // Of each launch in the table.
  std::vector<Counts> totals(const std::string& table) const {
    const Program program({RUN_LAUNCHES}, {}, settings_);
    const ProfileReport report =
        report_profile(Capture(program, {{SOURCE_DIR, table}}).profile(), 0);
    EXPECT_EQ(report.failure, "");
    std::vector<Counts> all;
    all.reserve(report.entries.size());
    for (const LaunchEntry& entry : report.entries) {
      all.push_back(report.assessments[entry.profile].total);
    }
    return all;
  }

 private:
  const Settings settings_ = {choose_device(""), 1, 600};
};

TEST_F(GpuModel, CountsWhatAnH100Counts) {
  const std::vector<Counts> counts = totals("launches.txt");
  const std::vector<model::Launch> launches = model::read_launches(SOURCE_DIR);
  const auto rows = hardware_rows("h100.tsv");
  ASSERT_EQ(rows.size(), launches.size());
  ASSERT_EQ(counts.size(), launches.size());

  // Two zeros agree too easily to be counted.
  Agreement agreement;
  for (size_t i = 0; i < rows.size(); ++i) {
    ASSERT_EQ(rows[i].at(0), launches[i].text) << "h100.tsv is out of date";
    const Counts& total = counts[i];
    for (size_t column = 0; column < counted.size(); ++column) {
      const Count model = total[counted[column]].units;
      const Count hardware = std::stoull(rows[i].at(column + 1));
      if (model != hardware) {
        std::cout << launches[i].text << ": " << kind_of(counted[column]).name << " " << model
                  << ", on the H100 " << hardware << "\n";
      }
      if (model + hardware > 0) {
        agreement.add(static_cast<double>(model), static_cast<double>(hardware));
      }
    }
  }
  std::cout << agreement.counters << " counters, " << agreement.exact << " exact, "
            << agreement.close << " within 10%\n";
  EXPECT_GE(agreement.close, 0.95 * agreement.counters);
}

// Each time is taken against that of one plain launch of its family: 32 words of 32 banks or of 4
// sectors, or a loop of multiply-adds.
TEST_F(GpuModel, AtomicsAndFunctionsCostWhatTheyTakeOnAnH200) {
  const std::vector<Counts> counts = totals("rates.txt");
  const auto rows = hardware_rows("rates.tsv");
  ASSERT_EQ(rows.size(), counts.size());
  std::map<std::string, double> plain_ms_per_unit;
  std::vector<std::string> beyond_a_half;
  for (size_t i = 0; i < rows.size(); ++i) {
    const std::string family = rows[i][0].substr(0, rows[i][0].find('_'));
    constexpr Count multiply_adds = 32 * 256;
    const Count units = family == "math" ? multiply_adds + counts[i].function_instructions
                                         : counts[i][AccessType::local_atomic].units +
                                               counts[i][AccessType::global_atomic].units;
    const double ms_per_unit = std::stod(rows[i].at(1)) / static_cast<double>(units);
    const double ratio = ms_per_unit / plain_ms_per_unit.emplace(family, ms_per_unit).first->second;
    std::cout << rows[i][0] << ": " << ratio << " times the model's cost\n";
    if (ratio > 1.5 || ratio < 1 / 1.5) {
      beyond_a_half.push_back(rows[i][0]);
    }
  }
  // docs/profile.md names these.
  EXPECT_EQ(beyond_a_half,
            (std::vector<std::string>{
                "local_uniform_inc_used 1024 256 global 1 1",
                "local_uniform_add_used 1024 256 global 1 1", "global_inc 1024 256 global 8 1",
                "global_add 1024 256 global 8 1", "global_inc_used 1024 256 global 32 1",
                "global_uniform_add_used 1024 256 global 1 1"}));
}

}  // namespace
}  // namespace tutor
