// `inspect` and `profile` leave a folder as one plain run of the program does.
#include "tests/inspect/support.hpp"

namespace {

// Every entry's mode, links, size and target, and each small file's contents.
constexpr const char* listing =
    "find . -mindepth 1 -printf '%p %M %n %s %l\\n' | sort; find . -type f -size -9k | sort | "
    "xargs -r cat";
constexpr const char* first_files =
    "echo data >data; ln -s data link; mkdir results; echo old >results/old; ";

class Files : public Inspect {
 protected:
  Files() { build("files"); }

  // In a new folder. In `script`, `run` starts the program.
  std::string outcome(const std::string& command, const std::string& script) {
    const std::string folder = tutor::cat("folder", ++folders_);
    const std::string start =
        command.empty() ? "../files" : "\"$0\" " + command + " --json ../files --";
    last = shell(tutor::cat("mkdir ", folder, "; cd ", folder, "; run() { exec ", start,
                            " \"$@\" >>../printed 2>&1; }; ", first_files, script, "; ", listing));
    return last.out;
  }

  void expect_plain(const std::string& script, const std::string& command = "inspect") {
    EXPECT_EQ(outcome(command, script), outcome("", script)) << command << ": " << script;
  }

 private:
  int folders_ = 0;
};

TEST_F(Files, RandomStepsEndAsInAPlainRun) {
  const Lines steps = {"write",   "append",   "remove", "rename",  "mkdir",
                       "symlink", "hardlink", "chmod",  "truncate"};
  const Lines paths = {"data", "link", "new", "moved", "results", "results/old", "new/inner"};
  for (unsigned seed = 1; seed <= 6; ++seed) {
    std::mt19937 random(seed);
    std::string script = "(run";
    for (int i = 0; i < 25; ++i) {
      script += " " + steps[random() % steps.size()];
      script += " " + paths[random() % paths.size()];
    }
    expect_plain(script + "); echo $?", seed % 2 == 0 ? "inspect" : "profile");
  }
  EXPECT_NE(outcome("", "true"), outcome("", "(run write data)"));
}

TEST_F(Files, HugeFilesChildProcessesPipesAndDescriptorsAreLeftAlone) {
  const std::string script =
      "truncate -s 3G huge; printf 'a\\nb\\n' | (run append huge mkdir out remove link chmod data "
      "stdin copy system 'rm -rf old; mv results old; mkdir results' reopen log); echo $?";
  expect_plain(script, "inspect");
  expect_plain(script, "profile");
  EXPECT_TRUE(contains(last.out, "huge -rw-r--r-- 1 3221225477"));
  EXPECT_TRUE(contains(last.out, "old/old"));
}

// Once the program has written `started`, the user edits a file that it has open.
std::string while_running(const std::string& then) {
  return "truncate -s 600M large; set -m; run hold data append large write started await go write "
         "ended & until [ -e started ]; do sleep 0.01; done; echo edit >>data; " +
         then;
}

TEST_F(Files, AnInterruptAndAnEditChangeNothingElse) {
  expect_plain(while_running("kill -INT -$!; wait $!; echo $?"));
  expect_plain(while_running("kill -TERM $!; wait $!; echo $?"), "profile --timeout 86400");
}

TEST_F(Files, TheProgramOutlivesATutorThatIsKilled) {
  const std::string finish = "touch go; until [ -s ended ]; do sleep 0.01; done";
  EXPECT_EQ(outcome("inspect", "export TMPDIR=$PWD/..; " + while_running("kill -9 $!; " + finish)),
            outcome("", while_running(finish)));
}

TEST_F(InspectLong, AFullTemporaryFolderCostsOnlyChecks) {
  if (!shell("mkdir small; bwrap --dev-bind / / --size 20000000 --tmpfs \"$PWD/small\" true")
           .succeeded()) {
    GTEST_SKIP() << "this needs bubblewrap 0.7 or later";
  }
  build("files");
  const std::string cramped =
      "truncate -s 50M data; LARGE=1 TMPDIR=$PWD/small bwrap --dev-bind / / --size 20000000 "
      "--tmpfs \"$PWD/small\"";
  EXPECT_EQ(findings("./files -- append data", cramped), Lines{in_part});
  EXPECT_EQ(fs::file_size("data"), (50U << 20) + 5);
  const std::string filling = R"(system 'cat /dev/zero >"$TMPDIR/all"' append data reopen log)";
  EXPECT_TRUE(contains(shell(cramped + " \"$0\" inspect ./files -- " + filling).err, "is full"));
  EXPECT_EQ(contents("log"), "");
  EXPECT_EQ(fs::file_size("data"), (50U << 20) + 5);
}

}  // namespace
