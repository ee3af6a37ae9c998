// The limits, and the guards. A deed that a guard stops is shown to succeed without that guard.
#include "tutor/base/sandbox/sandbox.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#include "tests/grading/support.hpp"
#include "tutor/running/program.hpp"

namespace tutor {
namespace {

constexpr size_t mebibyte = 1 << 20;

class Confined : public InFolder, public testing::WithParamInterface<Isolation> {
 protected:
  void SetUp() override {
    policy.isolation = GetParam();
    if (policy.isolation == Isolation::bubblewrap ? !bubblewrap_starts() : geteuid() != 0) {
      GTEST_SKIP() << "this machine or user cannot have that kind of sandbox";
    }
    fs::copy_file(MISBEHAVE, program);
    fs::create_directory(at("work"));
  }

  Command command(const std::string& deed, const std::string& argument) const {
    return {{program, deed, argument}, at("work"), {}, {program}, limits};
  }
  ProcessResult attempt(const std::string& deed, const std::string& argument = "") const {
    return Sandbox(policy).run(command(deed, argument));
  }
  void expect_stopped(const std::string& deed, const std::string& argument) const {
    EXPECT_EQ(attempt(deed, argument).code, 1) << deed << " " << argument;
    EXPECT_TRUE(run_process(command(deed, argument)).succeeded()) << deed << " " << argument;
  }

  SandboxPolicy policy;
  Limits limits;
  const fs::path program = at("program");
};

TEST_P(Confined, WritesInItsOwnFolder) {
  EXPECT_TRUE(attempt("write", "out").succeeded());
  EXPECT_TRUE(fs::exists(at("work/out")));
}

TEST_P(Confined, NeitherReadsNorWritesOtherWork) {
  const TemporaryFolder other;
  write_bytes(other.path() / "grades.csv", "marks");
  expect_stopped("read", other.path() / "grades.csv");
  expect_stopped("write", other.path() / "grades.csv");
  expect_stopped("write", at("beside"));
}

TEST_P(Confined, DoesNotGetOurEnvironment) {
  setenv("CLTUTOR_TEST_SECRET", "1", 1);
  expect_stopped("getenv", "CLTUTOR_TEST_SECRET");
}

TEST_P(Confined, SharesAKernelCacheWithinOneSubmissionOnly) {
  const auto script = [&](const std::string& text) {
    return Command{{"sh", "-c", text}, at("work")};
  };
  Sandbox first(policy);
  ASSERT_TRUE(first.run(script("mkdir \"$POCL_CACHE_DIR\"")).succeeded());
  EXPECT_TRUE(first.run(script("test -d \"$POCL_CACHE_DIR\"")).succeeded());
  EXPECT_EQ(Sandbox(policy).run(script("test -d \"$POCL_CACHE_DIR\"")).code, 1);
}

TEST_P(Confined, TellsACrashFromAnExitCode) {
  const ProcessResult crash = attempt("raise", cat(SIGSEGV));
  EXPECT_EQ(crash.ending, Ending::signalled);
  EXPECT_EQ(crash.code, SIGSEGV);
  const ProcessResult exit = Sandbox(policy).run({{"sh", "-c", "exit 226"}, at("work")});
  EXPECT_EQ(exit.ending, Ending::exited);
  EXPECT_EQ(exit.code, 226);
}

TEST_P(Confined, LimitsTime) {
  limits.cpu_seconds = 1;
  EXPECT_EQ(attempt("spin", "10").ending, Ending::timed_out);
  limits.wall_seconds = 1;
  EXPECT_EQ(attempt("sleep").ending, Ending::timed_out);
}

TEST_P(Confined, LimitsMemory) {
  policy.memory_bytes = 32 * mebibyte;
  EXPECT_EQ(attempt("memory", "64").ending, Ending::used_too_much);
}

TEST_P(Confined, LimitsProcesses) {
  policy.threads = 8;
  EXPECT_EQ(attempt("processes", "12").ending, Ending::used_too_much);
}

TEST_P(Confined, LimitsOutput) {
  limits.printed_bytes = mebibyte;
  EXPECT_EQ(attempt("print", "4").ending, Ending::printed_too_much);
}

TEST_P(Confined, LimitsDiskHoweverItIsFilled) {
  policy.disk_bytes = 8 * mebibyte;
  for (const auto& [deed, how] : {std::pair("write-large", "16"),
                                  {"disk", "plain"},
                                  {"disk", "unlinked"},
                                  {"disk", "closed"}}) {
    EXPECT_EQ(attempt(deed, how).ending, Ending::used_too_much) << how;
    fs::remove_all(at("work"));
    fs::create_directory(at("work"));
  }
}

TEST_P(Confined, LeavesNoProcessBehind) {
  ASSERT_TRUE(attempt("linger", "lock").succeeded());
  const int file = open(at("work/lock").c_str(), O_WRONLY);
  // Being killed takes a moment, but far less than the 20 s for which it would hold the lock.
  for (int tries = 0; tries < 100 && lockf(file, F_TEST, 0) != 0; ++tries) {
    usleep(100'000);
  }
  EXPECT_EQ(lockf(file, F_TEST, 0), 0);
  close(file);
}

TEST_P(Confined, HasNoNetwork) {
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address = {};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof(address);
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  ASSERT_EQ(bind(listener, generic, size), 0);
  ASSERT_EQ(listen(listener, 4), 0);
  ASSERT_EQ(getsockname(listener, generic, &size), 0);
  expect_stopped("connect", cat(ntohs(address.sin_port)));
  close(listener);
}

class Bubblewrap : public Confined {};

TEST_P(Bubblewrap, TimeSpentWorkingDoesNotCountAsWaiting) {
  limits.wall_seconds = 2;
  EXPECT_TRUE(attempt("work", "3").succeeded());
}

// Only the sandbox gets a PATH, so a tool that is started outside it is not found.
TEST_P(Bubblewrap, HoldsEveryToolThatReadsAStudentsProgram) {
  if (installation().recorder_flags.empty()) {
    GTEST_SKIP() << "without the recorder, nothing reads the program";
  }
  if (const std::string conda = variable("CONDA_PREFIX"); !conda.empty()) {
    policy.visible = {conda};
  }
  Sandbox sandbox(policy);
  const std::string path = variable("PATH");
  Settings settings;
  settings.execute = [&](const Command& command) {
    setenv("PATH", path.c_str(), 1);
    ProcessResult result = sandbox.run(command);
    setenv("PATH", at("work").c_str(), 1);
    return result;
  };
  const char* host = R"(#include <CL/cl.h>
    int main(int argc, char** argv) {
      clFinish(NULL);
      return argc > 1 ? clEnqueueNativeKernel(0, 0, 0, 0, 0, 0, 0, 0, 0, 0) : 0;
    })";
  const Program built(Sources{{"host.c", {}, host}, {"host.cl"}}, settings);
  const Record record = built.run({}, built.make_folder().path());
  setenv("PATH", path.c_str(), 1);
  EXPECT_EQ(record.trace.unknown_function, "clEnqueueNativeKernel");  // From readelf.
  ASSERT_FALSE(record.trace.calls.empty());
  EXPECT_EQ(record.trace.calls[0].where.line, 3);  // From addr2line.
}

TEST_P(Bubblewrap, DoesNotSeeTheSolutions) {
  expect_stopped("read", solution("negaposi").kernel.path);
}

TEST_P(Bubblewrap, WritesNowhereThatTheDiskLimitMisses) {
  for (const char* path : {"/", "/tmp", "/dev", "/dev/shm"}) {
    const ProcessResult result = Sandbox(policy).run({{"test", "-w", path}, at("work")});
    EXPECT_EQ(result.code, 1) << path;
  }
}

// As a course that is installed under /usr/local is.
TEST_P(Bubblewrap, HidesSecretsInsideAVisibleFolder) {
  const fs::path kernel = put("usr/course/solutions/negaposi.cl", "secret");
  const fs::path library = put("usr/course/lib/common.hpp", "needed");
  const fs::path tutor = put("usr/bin/cltutor", "secret");
  policy.visible = {at("usr")};
  ASSERT_TRUE(attempt("read", kernel).succeeded());
  ASSERT_TRUE(attempt("read", tutor).succeeded());

  policy.secret = {at("usr/course"), at("usr/course/solutions"), tutor};
  expect_stopped("read", kernel);
  EXPECT_THAT(Sandbox(policy).run({{"cat", tutor}, at("work")}).out, IsEmpty());
  EXPECT_EQ(Sandbox(policy).run({{"cat", library}, at("work"), {}, {library.parent_path()}}).out,
            "needed");
  EXPECT_EQ(sandbox_problem(policy), std::nullopt);
}

class OtherUser : public Confined {};

TEST_P(OtherUser, InheritsNoSocket) {
  const int inherited = socket(AF_INET, SOCK_STREAM, 0);
  expect_stopped("is-open", cat(inherited));
  close(inherited);
}

TEST_P(OtherUser, HasLocalPairsButNoOtherSocket) {
  EXPECT_TRUE(attempt("socket-pair").succeeded());
  expect_stopped("socket", cat(AF_UNIX));
}

TEST_P(OtherUser, RefusesWhileASecretIsOpenToAll) {
  const TemporaryFolder course;
  write_bytes(course.path() / "negaposi.cl", "secret");
  policy.secret = {course.path()};
  EXPECT_EQ(sandbox_problem(policy), std::nullopt);
  fs::permissions(course.path(), fs::perms::others_read | fs::perms::others_exec,
                  fs::perm_options::add);
  EXPECT_THAT(sandbox_problem(policy).value_or(""), HasSubstr("can be read"));
}

std::string name_of(const testing::TestParamInfo<Isolation>& info) {
  return info.param == Isolation::bubblewrap ? "bubblewrap" : "other_user";
}

INSTANTIATE_TEST_SUITE_P(, Confined, testing::Values(Isolation::bubblewrap, Isolation::other_user),
                         name_of);
INSTANTIATE_TEST_SUITE_P(, Bubblewrap, testing::Values(Isolation::bubblewrap), name_of);
INSTANTIATE_TEST_SUITE_P(, OtherUser, testing::Values(Isolation::other_user), name_of);

}  // namespace
}  // namespace tutor
