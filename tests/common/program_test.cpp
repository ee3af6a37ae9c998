// What every program promises about its command line, tried on the built solutions.
#include <iterator>

#include "common/io/picture.hpp"
#include "tests/common/programs.hpp"

namespace {

std::vector<std::string> program_names() {
  std::istringstream names(PROGRAM_NAMES);
  return {std::istream_iterator<std::string>(names), {}};
}

class EveryProgram : public InScratchFolder, public testing::WithParamInterface<std::string> {};

TEST_P(EveryProgram, KeepsTheCommandLineContract) {
  const std::string& name = GetParam();
  const Outcome help = run(name, "--help");
  EXPECT_EQ(help.exit_code, 0);
  EXPECT_TRUE(contains(help.out, "usage: " + name));

  EXPECT_TRUE(fails(run(name, "--nonsense"), 2, "--nonsense"));
  EXPECT_TRUE(fails(run(name, "a b c d e f"), 2, "paths"));
  EXPECT_TRUE(fails(run(name, "--device=abacus"), 1, "This machine has:\n  0: "));
  EXPECT_TRUE(fails(run(name, "--kernel gone.cl"), 1, "gone.cl: cannot be read"));

  const Outcome sample = run(name, "");
  ASSERT_EQ(sample.exit_code, 0) << sample.err;
  // video keeps stdout free for its frames.
  const std::string& report = name == "video" ? sample.err : sample.out;
  EXPECT_TRUE(contains(report, "device: "));
  EXPECT_TRUE(contains(report, " ms"));
  if (name.rfind("pow2", 0) != 0) {
    const std::string output = name + (fs::exists(name + ".csv") ? ".csv" : ".png");
    EXPECT_TRUE(contains(report, "wrote: " + output));
    EXPECT_NE(contents(output), "");
  }
}

INSTANTIATE_TEST_SUITE_P(Solutions, EveryProgram, testing::ValuesIn(program_names()),
                         [](const auto& test) { return test.param; });

class Mirror : public InScratchFolder {
 protected:
  Mirror() {
    common::Picture picture(1, 2, 4);
    picture.bytes = {1, 2, 3, 4, 5, 6, 7, 8};
    common::write_png("in.png", picture);
  }
};

TEST_F(Mirror, MayWriteOverItsInput) {
  ASSERT_EQ(run("mirror", "--axis=vertical in.png in.png").exit_code, 0);
  EXPECT_EQ(common::read_rgba("in.png").bytes, (std::vector<std::uint8_t>{5, 6, 7, 8, 1, 2, 3, 4}));
}

TEST_F(Mirror, KeepsAnExistingOutputOnEveryFailure) {
  save("old.png", "precious");
  save("old.jpg", "precious");
  save("cut.png", contents("in.png").substr(0, 50));
  save("bad.cl", "kernel void mirror() { undeclared_name = 1; }");
  EXPECT_TRUE(fails(run("mirror", "gone.png old.png"), 1, "gone.png"));
  EXPECT_TRUE(fails(run("mirror", "cut.png old.png"), 1, "cut off"));
  EXPECT_TRUE(fails(run("mirror", "--axis diagonal in.png old.png"), 2, "diagonal"));
  EXPECT_TRUE(fails(run("mirror", "--device 99999 in.png old.png"), 1, "No device matches"));
  EXPECT_TRUE(fails(run("mirror", "--kernel bad.cl in.png old.png"), 1, "undeclared_name"));
  EXPECT_TRUE(fails(run("mirror", "in.png old.jpg"), 1, "must end in .png"));
  EXPECT_EQ(contents("old.png"), "precious");
  EXPECT_EQ(contents("old.jpg"), "precious");
}

}  // namespace
