// --repeat, which the _fast programs add to their plain twins' command line.
#include "tests/common/programs.hpp"

namespace {

class Repeat : public InScratchFolder {};

// This is the one that works in place, where a second launch meets the first one's result.
TEST_F(Repeat, ReportsTheMedianAndLeavesTheResultAlone) {
  ASSERT_EQ(run("grayscale", "--roi 5,7,301,200").exit_code, 0);
  const Outcome repeated = run("grayscale_fast", "--roi 5,7,301,200 --repeat 3");
  EXPECT_TRUE(contains(repeated.out, " GB/s (median of 3)"));
  EXPECT_TRUE(contents("grayscale_fast.png") == contents("grayscale.png"));
}

TEST_F(Repeat, RefusesACountThatMakesNoSense) {
  for (const std::string count : {"0", "-1", "10001", "2.5", "many"}) {
    EXPECT_TRUE(fails(run("pow2_fast", "--repeat=" + count), 2, "--repeat must be"));
  }
}

}  // namespace
