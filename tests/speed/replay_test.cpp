// The recorder's replays, on a real device. Only results and counts are looked at.
#include "tests/speed/support.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/base/text.hpp"
#include "tutor/judging/case_run.hpp"
#include "tutor/judging/speed/measure.hpp"
#include "tutor/judging/speed/tiling.hpp"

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
    const Course& course = the_course();
    const Sources sources = {{"pow2.cpp", {}, read_bytes(course.root / "tests/speed/replayed.cpp")},
                             {"pow2.cl"}};
    Settings settings = {choose_device("")};
    settings.cache_dir = user_cache_dir();
    Case test = tiling.model();
    test.options = {mode};
    return run_case(Program(sources, settings), test, timed_conditions(8 * side * side),
                    tiling.files());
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

}  // namespace
}  // namespace tutor
