// cltutor inspect, on the program in project/.
#include <nlohmann/json.hpp>

#include "tests/common/support.hpp"
#include "tutor/base/process.hpp"
#include "tutor/base/text.hpp"

namespace {

using nlohmann::json;

class Inspect : public InScratchFolder {
 protected:
  Inspect() { fs::copy(SOURCE_DIR "/tests/tutor/project", "."); }

  static tutor::ProcessResult shell(const std::string& line) {
    return tutor::run_process(
        {{"sh", "-c", line, tutor::own_executable().parent_path() / "cltutor"}});
  }

  // Each finding as "kind cause file:line".
  std::vector<std::string> findings(
      const std::string& arguments,
      const std::string& program = "main.c -DBLOCKING=1 -DRELEASED=2") {
    last = shell("\"$0\" inspect --json " + program + " -- kernels.cl " + arguments);
    const json report = json::parse(last.out);
    std::vector<std::string> all;
    for (const json& finding : report["exercises"][0]["findings"]) {
      const std::string place = finding["line"] == 0
                                    ? ""
                                    : tutor::cat(" ", finding["file"].get<std::string>(), ":",
                                                 finding["line"].get<int>());
      all.push_back(tutor::cat(finding["kind"].get<std::string>(), " ",
                               finding["cause"].get<std::string>(), place));
    }
    return all;
  }

  using Lines = std::vector<std::string>;
  const std::string in_part = "not_checked partly_simulated";
  tutor::ProcessResult last;
};

TEST_F(Inspect, ARightProgramPassesAndLeavesTheFilesOfOneRun) {
  save("log.txt", "before\n");
  EXPECT_EQ(findings("20 own_index scatter"), Lines());
  EXPECT_EQ(last.code, 0);
  EXPECT_EQ(last.err, "first: 0\n");
  EXPECT_EQ(contents("log.txt"), "before\n0\n");
}

TEST_F(Inspect, FindsARaceALeakAndAnUnfinishedRead) {
  EXPECT_EQ(findings("32 square_without_second_barrier", "main.c -DBLOCKING=0 -DRELEASED=1"),
            (Lines{"data_race missing_barrier kernels.cl:13",
                   "unfinished_read not_waited_for main.c:37", "leak buffer_leaked main.c:26"}));
  EXPECT_EQ(last.code, 1);
}

TEST_F(Inspect, AHugeLaunchShowsItsLastRowAlsoAfterAnother) {
  EXPECT_EQ(findings("2000 own_index reads_a_row_too_far"),
            (Lines{"out_of_bounds past_end kernels.cl:40", in_part}));
}

TEST_F(Inspect, HoldsBackWhatComesOfLeavingWorkOut) {
  EXPECT_EQ(findings("1000 own_index scatter"), Lines{in_part});
  EXPECT_EQ(findings("32 long_and_right"), Lines{in_part});
  EXPECT_EQ(last.code, 0);
}

TEST_F(Inspect, ABuiltProgramGetsTheKernelsChecks) {
  ASSERT_TRUE(shell("cc -w main.c -DBLOCKING=1 -DRELEASED=1 -lOpenCL -o built").succeeded());
  EXPECT_EQ(findings("20 reads_a_row_too_far", "built"),
            (Lines{"out_of_bounds past_end kernels.cl:40", "not_checked calls_not_recorded"}));
}

TEST_F(Inspect, BuildErrorsHaveTheirLines) {
  EXPECT_EQ(findings("20", "main.c -DBLOCKING=1"), Lines{"compile_error  main.c:41"});
  save("kernels.cl", "\n__kernel void broken() { nonsense; }\n");
  EXPECT_EQ(findings("20"), (Lines{"kernel_build_error  kernels.cl:2",
                                   "unchecked_error build_log_not_shown main.c:24"}));
}

}  // namespace
