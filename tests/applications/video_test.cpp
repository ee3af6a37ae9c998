// video as a part of a pipeline: live, long, broken, and between two ffmpegs.
#include <csignal>

#include "tests/common/programs.hpp"
#include "tests/tutor/processes.hpp"
#include "tutor/base/files.hpp"

namespace {

class Video : public InScratchFolder {};

// Frame number i is filled with the level i, or with its negative.
std::string frames(int count, bool negative = false) {
  std::string stream;
  for (int i = 0; i < count; ++i) {
    stream += "P6\n16 8\n255\n" +
              std::string(size_t{16} * 8 * 3, static_cast<char>(negative ? 255 - i : i));
  }
  return stream;
}

// A running video whose input stays open.
class Camera {
 public:
  Camera() {
    std::signal(SIGPIPE, SIG_IGN);
    save("live.ppm", "");
    // AddressSanitizer would otherwise hold on to freed memory.
    const std::string command =
        "echo $$ >pid; export ASAN_OPTIONS=\"$ASAN_OPTIONS:quarantine_size_mb=0\"; exec " +
        program("video") + " --effect negaposi - - >live.ppm";
    pipe_ = popen(command.c_str(), "w");
  }
  Camera(const Camera&) = delete;
  Camera& operator=(const Camera&) = delete;
  ~Camera() { pclose(pipe_); }

  void send(const std::string& bytes) {
    std::fwrite(bytes.data(), 1, bytes.size(), pipe_);
    std::fflush(pipe_);
  }

 private:
  std::FILE* pipe_;
};

bool comes_out(const std::string& expected) {
  eventually([&] { return fs::file_size("live.ppm") >= expected.size(); });
  return contents("live.ppm") == expected;
}

long resident_kilobytes() {
  const std::string status =
      contents("/proc/" + std::to_string(std::stol(contents("pid"))) + "/status");
  return std::stol(status.substr(status.find("VmRSS:") + 6));
}

TEST_F(Video, DeliversALiveFrameBeforeTheNextArrives) {
  const std::string stream = frames(3);
  const size_t frame = stream.size() / 3;
  Camera camera;
  camera.send(stream.substr(0, frame));
  ASSERT_TRUE(comes_out(frames(1, true)));
  camera.send(stream.substr(frame, frame + 100));  // The source stalls inside the third frame.
  ASSERT_TRUE(comes_out(frames(2, true)));
  camera.send(stream.substr(2 * frame + 100));
  EXPECT_TRUE(comes_out(frames(3, true)));
}

TEST_F(Video, KeepsItsMemoryFlatOverTenThousandFrames) {
  if (!fs::exists("/proc/self/status")) {
    GTEST_SKIP() << "there is no /proc to read a process's memory from";
  }
  Camera camera;
  camera.send(frames(1024));
  ASSERT_TRUE(comes_out(frames(1024, true)));
  const long warmed_up = resident_kilobytes();
  camera.send(frames(10000));
  ASSERT_TRUE(comes_out(frames(11024, true)));
  EXPECT_LT(resident_kilobytes() - warmed_up, 1024);
}

TEST_F(Video, DeliversEveryWholeFrameBeforeABreak) {
  for (const auto& [tail, cause] : {std::pair("P6\n16 8\n255\nabc", "frame 6: it is cut off"),
                                    std::pair("P6\n1 1\n255\nabc", "from 16x8 to 1x1")}) {
    save("in.ppm", frames(5) + tail);
    const Outcome outcome =
        run_shell("cat in.ppm | " + program("video") + " --effect negaposi - -");
    EXPECT_TRUE(fails(outcome, 1, cause));
    EXPECT_TRUE(outcome.out == frames(5, true));
  }
}

TEST_F(Video, LosesNeitherAnOldOutputNorTheNewFrames) {
  save("in.ppm", frames(5) + "P6");
  save("old.ppm", "precious");
  EXPECT_TRUE(fails(run("video", "--effect negaposi in.ppm old.ppm"), 1, "in old.ppm.partial"));
  EXPECT_EQ(contents("old.ppm"), "precious");
  EXPECT_TRUE(contents("old.ppm.partial") == frames(5, true));
  EXPECT_TRUE(fails(run("video", "--effect negaposi in.ppm new.ppm"), 1, "cut off"));
  EXPECT_TRUE(contents("new.ppm") == frames(5, true));
}

TEST_F(Video, StopsWhenItsReaderHasGone) {
  save("in.ppm", frames(10000));  // More than a pipe holds.
  const Outcome outcome = run_shell(
      "(" + program("video") + " --effect negaposi in.ppm -; echo \"exit $?\" >&2) | head -c " +
      std::to_string(frames(2).size()));
  EXPECT_TRUE(outcome.out == frames(2, true));
  EXPECT_TRUE(contains(outcome.err, "the pipe was closed\nexit 1"));
}

TEST_F(Video, WorksBetweenTwoFfmpegs) {
  if (tutor::find_program("ffmpeg").empty()) {
    GTEST_SKIP() << "ffmpeg is not installed";
  }
  const std::string source =
      "ffmpeg -v error -f lavfi -i testsrc=size=321x181:rate=25 -frames:v 50 ";
  const Outcome ours =
      run_shell(source + "-f image2pipe -c:v ppm - | " + program("video") +
                " --effect negaposi - - | ffmpeg -v error -f ppm_pipe -i - -f rawvideo -");
  EXPECT_TRUE(contains(ours.err, "rate: 50 frames at "));
  EXPECT_EQ(ours.out.size(), 50U * 321 * 181 * 3);
  EXPECT_TRUE(ours.out == run_shell(source + "-vf negate -pix_fmt rgb24 -f rawvideo -").out);
}

}  // namespace
