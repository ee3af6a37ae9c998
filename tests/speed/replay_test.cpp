// The recorder's replays, on a real device. Only results and counts are looked at.
#include "tests/speed/support.hpp"
#include "tutor/base/text.hpp"
#include "tutor/running/program.hpp"
#include "tutor/speed/rounds.hpp"
#include "tutor/speed/tiling.hpp"

namespace tutor {
namespace {

constexpr int side = 256;

class Replay : public testing::Test {
 protected:
  void SetUp() override {
    if (installation().recorder_flags.empty()) {
      GTEST_SKIP() << "This system has no recorder.";
    }
  }

  tutor::Run run(const std::string& mode) const {
    const Course course = the_course();
    const Sources sources = {{"pow2.cpp", {}, read_bytes(course.root / "tests/speed/replayed.cpp")},
                             {"pow2.cl"}};
    Settings settings = {choose_device("")};
    settings.cache_dir = user_cache_dir();
    Case test = tiling.model();
    test.options = {mode};
    return Program(course.find("pow2"), sources, settings)
        .run(test, tiling.conditions(8 * side * side));
  }

  const Tiling tiling{timed_case_of("pow2"), side};
};

TEST_F(Replay, UndoesWorkInPlaceAndTimesCopiesToo) {
  const tutor::Run result = run("whole");
  EXPECT_TRUE(result.gives(tiling.expected())) << result.process.err;
  EXPECT_EQ(timing_of(result.trace).value_or(Timing()).commands, 2U);
}

TEST_F(Replay, CountsALaunchForEveryRow) {
  const tutor::Run result = run("rows");
  EXPECT_TRUE(result.gives(tiling.expected())) << result.process.err;
  EXPECT_EQ(timing_of(result.trace).value_or(Timing()).commands, side + 1U);
}

TEST_F(Replay, StandsAsideForAUserEvent) {
  const tutor::Run result = run("user_event");
  EXPECT_TRUE(result.gives(tiling.expected())) << result.process.err;
  EXPECT_FALSE(timing_of(result.trace));
}

TEST_F(Replay, LeavesTheProgramItsOwnError) {
  const tutor::Run result = run("no_argument");
  EXPECT_TRUE(contains(result.process.err, "CL_INVALID_KERNEL_ARGS")) << result.process.err;
  EXPECT_FALSE(timing_of(result.trace));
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
