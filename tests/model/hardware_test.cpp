// The GPU model's counts against Nsight Compute's, which count.sh stored in h100.tsv.
#include <gtest/gtest.h>

#include <cmath>
#include <iostream>

#include "tests/model/launches.hpp"
#include "tutor/base/text.hpp"
#include "tutor/running/simulator_state.hpp"
#include "tutor/running/user_program.hpp"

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

std::vector<std::vector<std::string>> hardware_rows() {
  std::vector<std::vector<std::string>> rows;
  for (const std::string& line : split(read_bytes(SOURCE_DIR "/tests/model/h100.tsv"), '\n')) {
    if (!starts_with(line, "#") && !starts_with(line, "launch\t")) {
      rows.push_back(split(line, '\t'));
    }
  }
  return rows;
}

TEST(GpuModel, CountsWhatAnH100Counts) {
  Settings settings = {choose_device("")};
  settings.timeout_seconds = 600;
  if (const std::optional<std::string> missing = missing_for_model(settings)) {
    GTEST_SKIP() << *missing;
  }
  const Record run = UserProgram({RUN_LAUNCHES}, {}, settings).run({SOURCE_DIR}, Model::optimised);
  ASSERT_TRUE(run.process.succeeded()) << run.process.err;
  const std::vector<model::Launch> launches = model::read_launches(SOURCE_DIR);
  const auto rows = hardware_rows();
  ASSERT_EQ(rows.size(), launches.size());
  ASSERT_EQ(run.profile.launches.size(), launches.size());

  // Two zeros agree too easily to be counted.
  Agreement agreement;
  for (size_t i = 0; i < rows.size(); ++i) {
    ASSERT_EQ(rows[i].at(0), launches[i].text) << "h100.tsv is out of date";
    const Counts total = run.profile.launches[i].total();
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

}  // namespace
}  // namespace tutor
