// What the solutions that use images promise beyond the cases of their specs.
#include <complex>

#include "tests/common/programs.hpp"
#include "tutor/course/cases/rays.hpp"

namespace {

class WithSamples : public InScratchFolder {
 protected:
  WithSamples() { fs::create_directory_symlink(SOURCE_DIR "/images", "images"); }
};
using Opticalflow = WithSamples;
using Raycast = WithSamples;
using Resize = WithSamples;
using Merge = WithSamples;

TEST_F(Opticalflow, FindsTheWayEachFishSwims) {
  ASSERT_EQ(run("opticalflow", "images/fish_prev.png images/fish_curr.png flow.npy").exit_code, 0);
  const tutor::Grid flow = tutor::npy_format.read("flow.npy");
  const double eighth = std::atan(1.0);
  std::array<std::complex<double>, 8> totals;
  for (int y = 0; y < flow.height; ++y) {
    for (int x = 0; x < flow.width; ++x) {
      const double bearing = std::atan2(y - flow.height / 2.0, x - flow.width / 2.0);
      totals[(std::lround(bearing / eighth) + 8) % 8] +=
          std::complex(flow.at(x, y, 0) - flow.at(x, y, 1), flow.at(x, y, 2) - flow.at(x, y, 3));
    }
  }
  for (int fish = 0; fish < 8; ++fish) {
    const std::complex<double> relative = totals[fish] / std::polar(1.0, fish * eighth);
    EXPECT_GT(relative.real(), 100) << "fish " << fish;
    EXPECT_NEAR(45 * std::arg(relative) / eighth, 0, 3) << "degrees, for fish " << fish;
  }
}

TEST_F(Opticalflow, RefusesWhatItsContractExcludes) {
  EXPECT_TRUE(fails(run("opticalflow", "images/coffee.png images/chelsea.png"), 1, "one size"));
  EXPECT_TRUE(fails(run("opticalflow", "--offset 0"), 2, "--offset"));
  EXPECT_TRUE(fails(run("opticalflow", "--lambda 0.00009"), 2, "--lambda"));
  EXPECT_TRUE(fails(run("opticalflow", "--scale 0"), 2, "--scale"));
}

TEST_F(Raycast, ShadesByTheLessonsFormula) {
  const std::string view = "--size 61x47 --yaw 25 --pitch 20 --shade ";
  ASSERT_EQ(run("raycast", view + "images/knot.npy shaded.png").exit_code, 0);
  const auto expected = [](bool shade) {
    return tutor::expect_rays(tutor::npy_format.read("images/knot.npy"),
                              tutor::npy_format.read("images/transfer.csv"),
                              {{61, 47}, 25, 20, shade});
  };
  EXPECT_TRUE(expected(true).accepts(tutor::png_format.read("shaded.png")));
  EXPECT_FALSE(expected(false).accepts(tutor::png_format.read("shaded.png")));
}

TEST_F(Raycast, RefusesWhatItsContractExcludes) {
  common::write_array("bright.npy", array_of({1, 1, 1}, {255}));
  EXPECT_TRUE(fails(run("raycast", "bright.npy"), 1, "from 0 to 1"));
  EXPECT_TRUE(fails(run("raycast", "images/coffee.png"), 1, "3 dimensions"));
  EXPECT_TRUE(fails(run("raycast", "--transfer " + save("3.csv", "1 2 3\n1 2 3")), 1, "4 columns"));
  EXPECT_TRUE(
      fails(run("raycast", "--transfer " + save("4.csv", "1 2 3 1\n1 11 3 1")), 1, "row 2"));
}

TEST_F(Resize, RefusesImpossibleSizes) {
  EXPECT_TRUE(fails(run("resize", "--size 0x5"), 2, "at least 1x1"));
  EXPECT_TRUE(fails(run("resize", "--size 65536x1"), 1, "65535"));
  const Outcome widest = run("resize", "--size 65535x1");  // Beyond most devices, but not all.
  EXPECT_TRUE(widest.exit_code == 0 || fails(widest, 1, "CL_DEVICE_IMAGE2D_MAX_WIDTH"))
      << widest.err;
}

TEST_F(Merge, TakesTheFurthestPositions) {
  ASSERT_EQ(run("merge", "--at-a -2147483648,0 --at-b 0,2147483647").exit_code, 0);
  EXPECT_TRUE(common::read_rgba("merge.png").bytes == common::read_rgba("images/coffee.png").bytes);
}

}  // namespace
