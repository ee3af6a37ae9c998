// Reading and writing streams of PPM frames.
#include "common/io/frame_reader.hpp"
#include "common/io/frame_writer.hpp"
#include "tests/common/support.hpp"

namespace {

class Frames : public InScratchFolder {};

// Each frame's pixels and a "|", then the failure if there was one.
std::string read_all(const std::string& stream) {
  std::string story;
  try {
    common::FrameReader reader(save("in.ppm", stream));
    std::string frame(reader.frame_bytes(), '\0');
    while (reader.read(frame.data())) {
      story += frame + "|";
    }
    reader.finish();
  } catch (const std::runtime_error& failure) {
    story += failure.what();
  }
  return story;
}

TEST_F(Frames, MayHaveCommentsAndAnySpacing) {
  EXPECT_EQ(read_all("P6\n1 1\n255\nabcP6 #made by\r\n\t1# me\n1 255 \n# \nP6 1 1 255\nxyz\n"),
            "abc|\n# |xyz|");
}

TEST_F(Frames, BeforeABreakAreRead) {
  const std::string one = "P6 1 1 255\nabc";
  EXPECT_EQ(read_all(one + "P6 1 1 255\nde"),
            "abc|in.ppm, frame 2: it is cut off after 2 of its 3 bytes");
  EXPECT_EQ(read_all(one + one + "P6 1"), "abc|abc|in.ppm, frame 3: it is cut off in its header");
  EXPECT_EQ(read_all(one + "P6 2 1 255\nabcdef"),
            "abc|in.ppm, frame 2: the size changes from 1x1 to 2x1");
  EXPECT_TRUE(contains(read_all(one + "x"), "abc|in.ppm, frame 2: this is not binary PPM"));
}

TEST_F(Frames, WithBadHeadersAreRefused) {
  EXPECT_TRUE(contains(read_all(""), "no frames"));
  EXPECT_TRUE(contains(read_all("P3 1 1 255 1 2 3"), "not binary PPM"));
  EXPECT_TRUE(contains(read_all("P6 1 1 65535\nabcdef"), "-pix_fmt rgb24"));
  EXPECT_TRUE(contains(read_all("P6 0 1 255\n"), "too small"));
  EXPECT_TRUE(contains(read_all("P6 65535 65535 255\n"), "too large"));
  EXPECT_TRUE(contains(read_all("P6 99999999999999999999 1 255\n"), "whole numbers"));
  EXPECT_TRUE(contains(read_all("P6 #" + std::string(5000, 'x')), "longer than"));
  EXPECT_FAILS(common::FrameReader("gone.ppm"), "gone.ppm: cannot be read");
  EXPECT_FAILS(common::FrameReader("."), "cannot be read");
}

TEST_F(Frames, ReplaceAFileOnlyWhenFinished) {
  save("out.ppm", "precious");
  save("out.ppm.partial", "also precious");
  fs::create_symlink("out.ppm", "link.ppm");
  common::FrameWriter writer("link.ppm", 1, 1);
  writer.write("abc");
  EXPECT_EQ(contents("out.ppm"), "precious");
  writer.finish();
  EXPECT_EQ(contents("out.ppm"), "P6\n1 1\n255\nabc");
  EXPECT_EQ(contents("out.ppm.partial"), "also precious");
  EXPECT_TRUE(fs::is_symlink("link.ppm"));
}

TEST_F(Frames, LeaveNoEmptyFile) {
  { const common::FrameWriter unused("out.ppm", 1, 1); }
  EXPECT_FALSE(fs::exists("out.ppm"));
  EXPECT_FAILS(common::FrameWriter("gone/out.ppm", 1, 1), "cannot be written");
}

}  // namespace
