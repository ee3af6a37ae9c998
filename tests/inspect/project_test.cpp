// `inspect` on main.c, whose kernels run in turn.
#include "tests/inspect/support.hpp"

namespace {

std::string project(const std::string& arguments,
                    const std::string& program = "main.c -DBLOCKING=1 -DRELEASED=2") {
  return program + " -- kernels.cl " + arguments;
}

TEST_F(Inspect, ARightProgramPassesAndLeavesTheFilesOfOneRun) {
  save("log.txt", "before\n");
  EXPECT_EQ(findings(project("20 own_index scatter")), Lines());
  EXPECT_EQ(last.code, 0);
  EXPECT_EQ(last.err, "first: 0\n");
  EXPECT_EQ(contents("log.txt"), "before\n0\n");
}

TEST_F(Inspect, FindsARaceALeakAndAnUnfinishedRead) {
  EXPECT_EQ(
      findings(project("32 square_without_second_barrier", "main.c -DBLOCKING=0 -DRELEASED=1")),
      (Lines{"data_race missing_barrier kernels.cl:13", "unfinished_read not_waited_for main.c:37",
             "leak buffer_leaked main.c:26"}));
  EXPECT_EQ(last.code, 1);
}

TEST_F(Inspect, ALaunchThatIsStillQueuedAtTheEndIsChecked) {
  EXPECT_EQ(
      findings(
          project("20 own_index scatter reads_a_row_too_far", "main.c -DBLOCKING=0 -DRELEASED=2"),
          "POCL_KERNEL_CACHE=0"),
      (Lines{"out_of_bounds past_end kernels.cl:40", "unfinished_read not_waited_for main.c:37"}));
}

TEST_F(Inspect, ACrashDuringAnExitWithoutAWaitIsPutDownToThat) {
  save("main.c", tutor::replace_all(contents("main.c"), "return 0;", "return atexit(abort);"));
  EXPECT_EQ(findings(project("20 own_index", "main.c -DBLOCKING=0 -DRELEASED=2")),
            Lines{"unfinished_read not_waited_for main.c:37"});
  EXPECT_EQ(findings(project("20 own_index")).size(), 1U);
  EXPECT_TRUE(contains(last.out, "crashed"));
}

TEST_F(Inspect, AHugeLaunchShowsItsLastRowAlsoAfterAnother) {
  EXPECT_EQ(findings(project("2000 own_index reads_a_row_too_far")),
            (Lines{"out_of_bounds past_end kernels.cl:40", in_part}));
}

TEST_F(InspectLong, LeavingWorkOutAccusesNobody) {
  EXPECT_EQ(findings(project("1000 own_index scatter")), Lines{in_part});
  EXPECT_EQ(findings(project("32 long_and_right")), Lines{in_part});
  EXPECT_EQ(last.code, 0);
}

TEST_F(Inspect, ABuiltProgramWithoutSymbolsGetsEveryCheck) {
  ASSERT_TRUE(shell("cc -w main.c -DBLOCKING=1 -DRELEASED=1 -lOpenCL -o built").succeeded());
  EXPECT_EQ(findings(project("20 reads_a_row_too_far", "built")),
            (Lines{"out_of_bounds past_end kernels.cl:40", "leak buffer_leaked"}));
  EXPECT_TRUE(contains(last.out, "with -g"));
}

TEST_F(Inspect, BuildErrorsHaveTheirLines) {
  EXPECT_EQ(findings(project("20", "main.c -DBLOCKING=1")), Lines{"compile_error  main.c:41"});
  save("kernels.cl", "\n__kernel void broken() { nonsense; }\n");
  EXPECT_EQ(findings(project("20")), (Lines{"kernel_build_error  kernels.cl:2",
                                            "unchecked_error build_log_not_shown main.c:24"}));
}

}  // namespace
