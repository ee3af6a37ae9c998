// Child processes, and text on its way to a shell, a terminal or a page.
#include "tutor/base/process.hpp"

#include "tests/tutor/processes.hpp"
#include "tutor/base/machine_fault.hpp"

namespace {

using tutor::Ending;

tutor::ProcessResult shell(const std::string& script, const tutor::Limits& limits = {}) {
  return tutor::run_process({{"sh", "-c", script}, {}, {{"GREETING", "hello"}}, {}, limits});
}

using Process = InScratchFolder;

TEST_F(Process, ReportsOutputAndEnding) {
  const tutor::ProcessResult result = shell("echo $GREETING; echo oh >&2; exit 3");
  EXPECT_EQ(result.out, "hello\n");
  EXPECT_EQ(result.err, "oh\n");
  EXPECT_EQ(result.code, 3);
  EXPECT_EQ(shell("kill -SEGV $$").ending, Ending::signalled);
  EXPECT_EQ(tutor::run_process({{"./absent"}}).code, 127);
}

TEST_F(Process, StopsALoopASleeperAndAFlood) {
  tutor::Limits limits;
  limits.cpu_seconds = 1;
  EXPECT_EQ(shell("while :; do :; done", limits).ending, Ending::timed_out);
  limits = {};
  limits.wall_seconds = 1;
  EXPECT_EQ(shell("sleep 600", limits).ending, Ending::timed_out);
  EXPECT_EQ(shell("yes").ending, Ending::printed_too_much);
}

TEST_F(Process, LeavesNoDescendantBehind) {
  const std::string pid = tutor::trim(shell("sleep 600 & echo $!").out);
  EXPECT_TRUE(eventually([&] { return !is_running(pid); }));
}

TEST_F(Process, EndedFromOutsideIsNoResult) {
  const auto fairly = [](const char* script) { tutor::run_fairly({{"sh", "-c", script}}); };
  EXPECT_FAILS(fairly("kill -KILL $$"), "ended from outside");
  EXPECT_FAILS(fairly("echo 'as: No space left on device' >&2; exit 1"), "short of disk");
  EXPECT_FAILS(fairly("kill -SEGV $$"), "(no failure)");
}

TEST_F(Process, EndsAtTheDeadline) {
  tutor::Command command = {{"sleep", "600"}};
  command.deadline = std::chrono::steady_clock::now();
  EXPECT_THROW(tutor::run_process(command), tutor::OutOfTime);
}

TEST(Text, StaysText) {
  const std::string awkward = "it's $HOME `id` \"é\"";
  EXPECT_EQ(shell("printf %s " + tutor::shell_quote(awkward)).out, awkward);
  EXPECT_EQ(tutor::printable("\033[2J\xC2\x9B\xFF é\n"), "?[2J??? é\n");
  EXPECT_EQ(tutor::escape("<b a=\"'\">&"), "&#60;b a=&#34;&#39;&#34;&#62;&#38;");
}

}  // namespace
