// What the programs of Parts 4 and 5 promise beyond their specs.
#include "tests/common/programs.hpp"

namespace {

class Patterns : public InScratchFolder {};

TEST_F(Patterns, BadInputGetsItsCause) {
  save("wide.csv", "1,2,3\n4,5,6\n");
  save("gap.csv", "1,2\n3,nan\n");
  save("a.csv", "2,2,1\n1,1,1\n");
  for (const char* name : {"matmul", "matmul_fast"}) {
    EXPECT_TRUE(fails(run(name, "wide.csv gap.csv out.csv"), 1,
                      "a 2x3 matrix cannot be multiplied by a 2x2"));
  }
  for (const char* name : {"sort", "sort_fast"}) {
    EXPECT_TRUE(fails(run(name, "gap.csv out.csv"), 1, "row 2, column 2 holds NaN"));
  }
  EXPECT_TRUE(fails(run("softmax", "gap.csv out.csv"), 1, "must be finite"));
  EXPECT_TRUE(fails(run("spmv", "a.csv wide.csv out.csv"), 1,
                    "the 2x2 matrix needs a vector of 2 values, but this is 2x3"));
  EXPECT_TRUE(fails(run("heat", "--rate 0.3"), 2, "at most 0.25"));
  EXPECT_TRUE(fails(run("heat", "--steps -1"), 2, "at least 0"));
  EXPECT_FALSE(fs::exists("out.csv"));
}

TEST_F(Patterns, AnEmptyResultIsWrittenAndARepeatChangesNothing) {
  save("in.csv", "-1\n-2\n");
  ASSERT_EQ(run("compact", "in.csv out.npy").exit_code, 0);
  EXPECT_TRUE(contains(contents("out.npy"), "'shape': (0,)"));
  EXPECT_TRUE(
      contains(run("heat", "--steps 1 --rate 0.25 --repeat 3 in.csv out.csv").out, "median of 3"));
  EXPECT_EQ(contents("out.csv"), "-1.25\n-1.75\n");
  for (const auto& [name, result] :
       {std::pair("scan_fast", "-1\n-3\n"), std::pair("sort_fast", "-2\n-1\n")}) {
    EXPECT_TRUE(contains(run(name, "--repeat 3 in.csv out.csv").out, "median of 3"));
    EXPECT_EQ(contents("out.csv"), result);
  }
}

}  // namespace
