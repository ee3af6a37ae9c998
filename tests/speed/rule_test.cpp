// The rule for too_slow, with the specs' own limits, on the recorded timings in timings.csv.
#include <map>

#include "tests/speed/support.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/base/text.hpp"
#include "tutor/report/speed_rule.hpp"

namespace tutor {
namespace {

constexpr std::uint64_t mib = 1 << 20;
const DeviceTraits pocl = {"Portable Computing Language", false, true, 2, 8, 32 * mib, 4096 * mib};
const DeviceTraits h100 = {"NVIDIA CUDA", true, false, 132, 1, 4 * mib, 8192 * mib};

struct Recording {
  std::string line;
  bool is_fast, is_quiet;
  Timing timing;
  double limit;
};

std::vector<Recording> recordings() {
  std::vector<Recording> all;
  std::map<std::string, TimedCase> cases;
  for (const std::string& line :
       split(read_bytes(the_course().root / "tests/speed/timings.csv"), '\n')) {
    const std::vector<std::string> cells = split(line, ',');
    if (line.empty() || line[0] == '#' || cells.at(0) == "device") {
      continue;
    }
    if (cases.count(cells.at(2)) == 0) {
      cases[cells[2]] = timed_case_of(cells[2]);
    }
    const auto ms = [&](size_t column) { return std::stod(cells.at(column)); };
    const DeviceTraits& device = cells[0] == "h100" ? h100 : pocl;
    all.push_back({line,
                   cells.at(3) == "fast",
                   cells[1] == "quiet",
                   {ms(4), ms(5), ms(6), ms(7), ms(8), 1},
                   limit_on(device, cases[cells[2]].limits, 128 * mib)});
  }
  return all;
}

TEST(Rule, NeverFailsASolutionEvenAtTwiceItsTime) {
  for (Recording recording : recordings()) {
    if (recording.is_fast) {
      const Pace pace = judge_pace(recording.timing, recording.limit);
      EXPECT_TRUE(pace == Pace::fast_enough || pace == Pace::reported ||
                  (pace == Pace::unsteady && !recording.is_quiet))
          << recording.line;
      recording.timing.best_ms *= 2;
      EXPECT_NE(judge_pace(recording.timing, recording.limit), Pace::too_slow) << recording.line;
    }
  }
}

TEST(Rule, FailsAPlainKernelWhereThereIsALimit) {
  int judged = 0;
  for (const Recording& recording : recordings()) {
    if (!recording.is_fast && recording.limit != 0) {
      ++judged;
      const Pace pace = judge_pace(recording.timing, recording.limit);
      EXPECT_TRUE(pace == Pace::too_slow || (pace == Pace::unsteady && !recording.is_quiet))
          << recording.line;
    }
  }
  EXPECT_GT(judged, 0);
}

TEST(Rule, HasALimitWhereverTheGapIsLarge) {
  for (const Recording& recording : recordings()) {
    if (!recording.is_fast && recording.is_quiet &&
        recording.timing.ms > 10 * recording.timing.copy_ms) {
      EXPECT_NE(recording.limit, 0) << recording.line;
    }
  }
}

TEST(Rule, GivesTheBenefitOfTheDoubt) {
  const auto pace = [](double ms, double worst_copy_ms) {
    return judge_pace({ms, ms, 1, 1, worst_copy_ms, 1}, 10);
  };
  EXPECT_EQ(pace(9, 5), Pace::fast_enough);
  EXPECT_EQ(pace(12, 1.3), Pace::fast_enough);
  EXPECT_EQ(pace(14, 1.3), Pace::too_slow);
  EXPECT_EQ(pace(40, 5), Pace::unsteady);
  EXPECT_EQ(pace(60, 5), Pace::too_slow);
}

TEST(Rule, DisbelievesAnEmptyKernelAndAStoppedClock) {
  EXPECT_EQ(judge_pace({0.01, 0.01, 5, 5, 6, 1}, 10), Pace::incredible);
  EXPECT_EQ(judge_pace({1e-6, 1e-6, 1e-6, 1e-6, 1e-6, 1}, 0), Pace::incredible);
  EXPECT_EQ(judge_pace({20, 20, 5e-4, 5e-4, 6e-4, 1}, 0), Pace::reported);  // One number to copy.
}

TEST(Rule, JudgesNoUnusualDevice) {
  const auto limit = [](DeviceTraits device, void (*change)(DeviceTraits&)) {
    change(device);
    return limit_on(device, {7, 5}, 128 * mib);
  };
  EXPECT_EQ(limit(pocl, [](DeviceTraits&) {}), 7);
  EXPECT_EQ(limit(h100, [](DeviceTraits&) {}), 5);
  EXPECT_EQ(limit(pocl, [](DeviceTraits& device) { device.platform = "rusticl"; }), 0);
  EXPECT_EQ(limit(pocl, [](DeviceTraits& device) { device.compute_units = 64; }), 0);
  EXPECT_EQ(limit(pocl, [](DeviceTraits& device) { device.float_lanes = 4; }), 0);
  EXPECT_EQ(limit(pocl, [](DeviceTraits& device) { device.cache_bytes = 256 * mib; }), 0);
  EXPECT_EQ(limit(h100, [](DeviceTraits& device) { device.shares_host_memory = true; }), 0);
}

TEST(Rule, SizesTheInputToCacheAndMemory) {
  DeviceTraits device = pocl;
  EXPECT_EQ(timed_side(device, 8), 4096);
  device.cache_bytes = 105 * mib;
  EXPECT_EQ(timed_side(device, 8), 8192);
  device.memory_bytes = 600 * mib;
  EXPECT_EQ(timed_side(device, 8), 3072);
  EXPECT_EQ(timed_side(h100, 8), 8192);
}

TEST(Rounds, AddUpEachCommandsMedian) {
  std::string text;
  int position = 0;
  const auto round = [&](int command, int time, int by_driver, int by_kernel, int in_burst) {
    text += cat(++position, "\tfunction=timed_round\tcommand=", command, "\ttime=", time,
                "000000\tdriver_copy=", by_driver, "000000\tkernel_copy=", by_kernel,
                "000000\tburst_copy=", in_burst, "000000\n");
  };
  round(1, 10, 3, 4, 5);
  round(1, 90, 3, 5, 8);
  round(1, 12, 9, 6, 5);
  round(2, 1, 3, 5, 5);
  const Timing timing = timing_of(parse_trace(text)).value_or(Timing());
  EXPECT_EQ(timing.ms, 13);
  EXPECT_EQ(timing.best_ms, 11);
  EXPECT_EQ(timing.copy_ms, 3);
  EXPECT_EQ(timing.best_copy_ms, 4);
  EXPECT_EQ(timing.worst_copy_ms, 8);
  EXPECT_FALSE(timing_of(parse_trace(text + "9\tfunction=timing_given_up\n")));
  EXPECT_FALSE(timing_of(parse_trace("")));
}

}  // namespace
}  // namespace tutor
