#include "common/options.hpp"

#include <unistd.h>

#include <cstdlib>

#include "common/check.hpp"
#include "tests/common/support.hpp"

namespace {

common::Options parse(std::vector<std::string> words) {
  common::Options options("blend", "Blends two pictures.", "kernels", "samples");
  options.add_input("A", "a.png");
  options.add_input("B", "b.png");
  options.add("angle", "DEG", "30", "the angle");
  options.add("axis", "x|y", "x", "the axis");
  options.add("size", "WxH", "4x3", "the size");
  options.add("roi", "X,Y,W,H", "", "the region");
  options.add("flip", "", "", "flips it");
  words.insert(words.begin(), "blend");
  std::vector<char*> argv;
  argv.reserve(words.size());
  for (std::string& word : words) {
    argv.push_back(word.data());
  }
  options.parse(static_cast<int>(argv.size()), argv.data());
  return options;
}

TEST(Options, DefaultToTheSamples) {
  const common::Options options = parse({});
  EXPECT_EQ(options.input(1), "samples/b.png");
  EXPECT_EQ(options.output(), "blend.png");
  EXPECT_EQ(options.text("kernel"), "kernels/blend.cl");
  EXPECT_EQ(options.number("angle"), 30);
  EXPECT_FALSE(options.given("flip"));
  EXPECT_EQ(options.roi(7, 5).width, 7);
}

TEST(Options, ComeInEitherSpellingAndAnyOrder) {
  const common::Options options = parse(
      {"--angle", "-1.5", "p", "--flip", "-", "--axis=y", "--size=8x9", "out", "--kernel=a=b"});
  EXPECT_EQ(options.number("angle"), -1.5);
  EXPECT_EQ(options.choice("axis"), "y");
  EXPECT_EQ(options.integers("size"), (std::vector<int>{8, 9}));
  EXPECT_EQ(options.text("kernel"), "a=b");
  EXPECT_TRUE(options.given("flip"));
  EXPECT_EQ(options.input(0) + options.input(1) + options.output(), "p-out");
  EXPECT_EQ(parse({"p", "q"}).output(), "blend.png");
}

common::Options with_paths(common::Options options, std::vector<std::string> paths) {
  std::string name = "any";
  std::vector<char*> argv = {name.data()};
  for (std::string& path : paths) {
    argv.push_back(path.data());
  }
  options.parse(static_cast<int>(argv.size()), argv.data());
  return options;
}

TEST(Options, TakeSeveralOutputsOrNoInput) {
  common::Options options("kmeans", "Sorts points into clusters.");
  EXPECT_FAILS(with_paths(options, {"p"}), "it takes no paths");
  options.add_output("LABELS", "labels.csv");
  EXPECT_EQ(with_paths(options, {}).output(), "labels.csv");
  EXPECT_EQ(with_paths(options, {"p"}).output(), "p");
  options.add_output("CENTRES", "centres.csv");
  options.add_input("POINTS", "points.csv");
  EXPECT_EQ(with_paths(options, {"p"}).output(1), "centres.csv");
  const common::Options all = with_paths(options, {"p", "q", "r"});
  EXPECT_EQ(all.input() + all.output(0) + all.output(1), "pqr");
  EXPECT_FAILS(with_paths(options, {"p", "q"}), "POINTS [LABELS CENTRES], but got 2");
}

TEST(Options, NameTheMistake) {
  EXPECT_THROW(parse({"--nope"}), common::UsageError);
  EXPECT_FAILS(parse({"--nope"}), "blend: there is no option --nope. See blend --help.");
  EXPECT_FAILS(parse({"-x"}), "there is no option -x");
  EXPECT_FAILS(parse({"--angle"}), "--angle needs a value: DEG");
  EXPECT_FAILS(parse({"--flip=no"}), "--flip takes no value");
  EXPECT_FAILS(parse({"p"}), "A B [OUT], but got 1");
  EXPECT_FAILS(parse({"p", "q", "r", "s"}), "but got 4");
  EXPECT_FAILS(parse({"p", "q", ""}), "a path is empty");
  EXPECT_FAILS(parse({"--axis=z"}).choice("axis"), "--axis must be x|y, not \"z\"");
}

TEST(Options, RefuseNumbersThatAreOnlyPartlyNumbers) {
  for (const char* angle : {"", "abc", "30deg", "1,5", "nan", "1e999"}) {
    EXPECT_FAILS(parse({"--angle", angle}).number("angle"), "must be a number") << angle;
  }
  for (const char* size : {"", "4", "4x", "4x3x", "4x3x2", "4.5x3", "4,3", "4294967297x1"}) {
    EXPECT_FAILS(parse({"--size", size}).integers("size"), "WxH in whole numbers") << size;
  }
}

TEST(Options, KeepTheRoiInsideTheInput) {
  const common::Roi roi = parse({"--roi=1,2,6,3"}).roi(7, 5);
  EXPECT_EQ((std::vector<int>{roi.x, roi.y, roi.width, roi.height}),
            (std::vector<int>{1, 2, 6, 3}));
  for (const char* text : {"1,2,7,3", "1,2,6,4", "-1,0,1,1", "0,0,0,1", "1,1,2147483647,1"}) {
    EXPECT_FAILS(parse({"--roi", text}).roi(7, 5), "inside the input's 7x5") << text;
  }
}

// These change or end the process, so each runs in one of its own.
TEST(OptionsDeathTest, TheDeviceOptionBeatsTheEnvironment) {
  const auto print_devices = [] {
    setenv("CLTUTOR_DEVICE", "cpu", 1);
    std::fprintf(stderr, "%s then %s", parse({}).text("device").c_str(),
                 parse({"--device=1"}).text("device").c_str());
    std::exit(0);
  };
  EXPECT_EXIT(print_devices(), testing::ExitedWithCode(0), "cpu then 1");
}

TEST(OptionsDeathTest, HelpListsTheOptionsAndEndsTheProgram) {
  const auto print_help = [] {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    parse({"p", "-h"});
  };
  EXPECT_EXIT(print_help(), testing::ExitedWithCode(0), "usage: blend.*--angle DEG.*default: 30");
}

}  // namespace
