// The student's commands, end to end, in a small course of their own.
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <nlohmann/json.hpp>
#include <set>

#include "tests/course.hpp"
#include "tests/tutor/processes.hpp"
#include "tutor/base/process.hpp"
#include "tutor/report/wrap.hpp"
#include "tutor/running/batch.hpp"
#include "tutor/running/simulator_state.hpp"

namespace {

using nlohmann::json;
using tutor::ProcessResult;
using tutor::write_bytes;

class Commands : public InScratchFolder {
 protected:
  Commands() {
    tutor::copy_of_tutor("tool", fs::current_path());
    write_bytes("exercises/course.txt", "01_pow2 | pow2 | | a\n02_negaposi | negaposi | | b\n");
    for (const char* shared : {"images", "solutions"}) {
      fs::create_symlink(course.root / shared, shared);
    }
    for (const tutor::Exercise& exercise : {pow2, negaposi}) {
      write(exercise, skeleton_sources(course, exercise));
      fs::copy(course.root / exercise.lesson_dir() / "hints.md", exercise.lesson_dir());
    }
  }

  static void write(const tutor::Exercise& exercise, const tutor::Sources& sources) {
    write_bytes(exercise.host_file(), sources.host.text);
    write_bytes(exercise.kernel_file(), sources.kernel.text);
  }

  // Takes over a release's progress, and the work that it is about. Returns the release's folder.
  static fs::path resume(const std::string& release, const std::vector<tutor::Exercise>& begun) {
    fs::path released = SOURCE_DIR "/tests/released/" + release;
    write_bytes(".cltutor/progress.json", contents(released / "progress.json"));
    for (const tutor::Exercise& exercise : begun) {
      const std::string work = released / "work" / exercise.name;
      write_bytes(exercise.host_file(), contents(work + ".cpp.txt"));
      write_bytes(exercise.kernel_file(), contents(work + ".cl.txt"));
    }
    return released;
  }

  // pow2's solution with one change.
  tutor::Sources pow2_with(const std::string& from, const std::string& to) const {
    tutor::Sources sources = solution_sources(course, pow2);
    sources.host.text = tutor::replace_all(sources.host.text, from, to);
    sources.kernel.text = tutor::replace_all(sources.kernel.text, from, to);
    return sources;
  }

  // The arguments are read by a shell.
  static ProcessResult cltutor(const std::string& arguments, const std::string& before = "") {
    return tutor::run_process({{"sh", "-c", before + " exec tool/bin/cltutor " + arguments}});
  }

  // What a terminal of so many columns is sent, on stdout and stderr.
  static std::string in_terminal(const std::string& arguments, unsigned short columns) {
    const int keyboard = posix_openpt(O_RDWR | O_NOCTTY);
    EXPECT_TRUE(keyboard >= 0 && grantpt(keyboard) == 0 && unlockpt(keyboard) == 0);
    const std::string terminal = ptsname(keyboard);
    const int screen = open(terminal.c_str(), O_RDWR | O_NOCTTY);
    const winsize size = {24, columns};
    EXPECT_EQ(ioctl(screen, TIOCSWINSZ, &size), 0);
    auto command = std::async(std::launch::async, [&] {
      cltutor(arguments + " >" + terminal + " 2>&1", "TERM=xterm NO_COLOR=1 CLTUTOR_DEVICE=cpu");
      EXPECT_EQ(::write(screen, "\a", 1), 1);  // Marks the end.
    });
    std::string text;
    for (char letter = 0; read(keyboard, &letter, 1) == 1 && letter != '\a';) {
      text += letter;
    }
    command.get();
    close(screen);
    close(keyboard);
    return tutor::replace_all(text, "\r\n", "\n");
  }

  // The course becomes mirror_fast, of which only the GPU kernel is finished.
  void write_gpu_kernel_alone() const {
    write_bytes("exercises/course.txt", "20_mirror_fast | mirror | fast | a\n");
    const tutor::Exercise mirror = course.find("mirror_fast");
    tutor::Sources sources = solution_sources(course, mirror);
    sources.kernel.text += "#define TODO(task)\nTODO(\"CPU: everything\")\n";
    write(mirror, sources);
  }

  static std::future<ProcessResult> start(const std::string& arguments) {
    return std::async(std::launch::async, [=] {
      return cltutor(arguments + " >screen", "echo $$ >pid; TMPDIR=$PWD/tmp");
    });
  }

  static bool can_search() { return tutor::can_run_batches({}); }

  static bool shows(const std::string& text) {
    return eventually([&] { return tutor::contains(contents("screen"), text); });
  }

  const tutor::Course& course = tutor::the_course();
  const bool has_recorder = !tutor::installation().recorder_flags.empty();
  const tutor::Exercise pow2 = course.find("pow2");
  const tutor::Exercise negaposi = course.find("negaposi");
};

TEST_F(Commands, WhatWasSkippedForALibraryIsDueOnceThatIsThere) {
  write_bytes("exercises/course.txt", "17_opencv_interop | opencv_interop | opencv | a\n");
  const tutor::Exercise& interop = course.find("opencv_interop");
  write(interop, skeleton_sources(course, interop));
  const std::string toolchain = "tool/lib/cltutor/toolchain.txt";
  std::string without;
  for (const std::string& line : tutor::split(contents(toolchain), '\n')) {
    without += tutor::starts_with(line, "opencv") ? "" : line + "\n";
  }
  write_bytes(toolchain, without);
  cltutor("check opencv_interop");
  EXPECT_TRUE(contains(cltutor("list").out, "skipped"));
  write_bytes(toolchain, without + "opencv -lopencv_core\n");
  EXPECT_FALSE(contains(cltutor("list").out, "skipped"));
}

TEST_F(Commands, AsDemandsAKernelThatCheckWouldLeave) {
  write_bytes("exercises/course.txt", "20_mirror_fast | mirror | fast | a\n");
  const tutor::Exercise mirror = course.find("mirror_fast");
  tutor::Sources sources = solution_sources(course, mirror);
  sources.kernel.text += "TODO(\"GPU: everything\")\n";
  write(mirror, sources);
  const json report = json::parse(cltutor("check --as gpu --json").out)["exercises"][0];
  EXPECT_EQ(report["kernels"], json({"gpu"}));
  EXPECT_EQ(report["findings"][0]["cause"], "open_todo");
}

TEST_F(Commands, AWrongCommandLineExitsWith2) {
  for (const char* arguments :
       {"chek", "check pow3", "check --seed -1", "check --from absent",
        "check --solutions --from .", "check --as fpga", "run mirror_fast --as cpu", "reset"}) {
    const ProcessResult result = cltutor(arguments);
    EXPECT_EQ(result.code, 2) << arguments;
    EXPECT_NE(result.err, "") << arguments;
  }
  const ProcessResult result = cltutor("check --device abacus");
  EXPECT_EQ(result.code, 1);
  EXPECT_TRUE(contains(result.err, "This machine has:"));
}

TEST_F(Commands, CheckPrintsOnlyJsonWhenAsked) {
  write(pow2, pow2_with("input[i] * input[i]", "input[i] + input[i]"));
  const ProcessResult result = cltutor("check --json --seed 7");
  EXPECT_EQ(result.code, 1);
  const json report = json::parse(result.out);
  EXPECT_EQ(report["format"], 1);
  EXPECT_EQ(report["seed"], 7);
  EXPECT_NE(report["device"], "");
  EXPECT_EQ(report["exercises"][0]["status"], "failed");
  EXPECT_EQ(report["exercises"][1]["status"], "not_started");
  const json finding = report["exercises"][0]["findings"][0];
  EXPECT_EQ(finding["kind"], "wrong_output");
  EXPECT_EQ(finding["severity"], "error");
  EXPECT_EQ(finding["file"], "pow2.cl");
  EXPECT_EQ(finding["line"], 5);
  EXPECT_TRUE(contains(cltutor("list").out, has_recorder ? "failed 5/6" : "failed 0/6"));

  const std::string text = cltutor("check pow2").out;
  EXPECT_TRUE(contains(text, "\nkernels/pow2.cl:5: error: "));
  EXPECT_FALSE(contains(text, "\033"));
  EXPECT_GT(fs::file_size(".cltutor/pow2/comparison.png"), 0U);
  EXPECT_EQ(cltutor("run " + tutor::between(text, "./cltutor run ", "\n")).code, 0);
  EXPECT_TRUE(fs::exists(".cltutor/pow2/out.npy"));
}

TEST_F(Commands, Pow2IsJudgedStepByStep) {
  write(pow2, pow2_with("  // 5. ", "  TODO(\"go on\");  // 5. "));
  const std::string text = cltutor("check pow2").out;
  EXPECT_EQ(tutor::contains(text, "[x] context and queue\n  [ ] program and kernel"), has_recorder)
      << text;
  EXPECT_TRUE(contains(text, ": to do: go on."));
}

TEST_F(Commands, ATodoInAMissingFileSaysWhoseItIs) {
  write_bytes("work/negaposi.cl", solution_sources(course, negaposi).kernel.text);
  EXPECT_TRUE(contains(cltutor("check negaposi --from work").out, "No negaposi.cpp was found"));
  write_bytes(negaposi.kernel_file(), contents("work/negaposi.cl"));
  const std::string own = cltutor("check negaposi").out;
  EXPECT_TRUE(contains(own, "to do:"));
  EXPECT_FALSE(contains(own, "was found"));
}

TEST_F(Commands, ANarrowTerminalGetsEachHeadlineOnce) {
  write(pow2, pow2_with("  // 1. ", "  TODO(\"go on\");  // 1. "));
  // The line is full between "to" and "do".
  EXPECT_TRUE(contains(in_terminal("check pow2", 40),
                       "\nexercises/01_pow2/pow2.cpp:15: to do:\n    go on.\n"));
}

TEST_F(Commands, EveryLineFitsATerminalButJsonAndPipesGetThemWhole) {
  write_gpu_kernel_alone();
  const std::string teaches = "neighbouring work-items that read neighbouring addresses, together";
  write_bytes("exercises/course.txt", "20_mirror_fast | mirror | fast | " + teaches);
  for (const char* arguments :
       {"list", "--help", "debug --help", "check --as fpga",
        "check an_exercise_that_does_not_exist_in_this_course", "bench", "profile mirror_fast"}) {
    for (const std::string& line : tutor::split(in_terminal(arguments, 80), '\n')) {
      EXPECT_LE(tutor::columns_on_screen(line), 80U) << arguments << ": " << line;
    }
  }
  EXPECT_TRUE(contains(cltutor("list").out, teaches));
  write_bytes("exercises/course.txt", "01_pow2 | pow2 | | a\n");
  write(pow2, pow2_with("return 0;", "return a_name_that_nobody_has_declared;"));
  EXPECT_TRUE(json::accept(in_terminal("check pow2 --json", 40)));
}

TEST_F(Commands, TheFinishedGpuKernelRunsWithoutAGpu) {
  write_gpu_kernel_alone();
  const std::string on_cpu = "CLTUTOR_DEVICE=cpu";
  const ProcessResult run = cltutor("run mirror_fast", on_cpu);
  EXPECT_EQ(run.code, 0) << run.err;
  EXPECT_TRUE(contains(run.err, "poses as a GPU"));
  EXPECT_TRUE(contains(cltutor("run --as cpu mirror_fast", on_cpu).err, "TODO: CPU:"));
  EXPECT_EQ(cltutor("run mirror_fast --as fpga").code, 2);
  EXPECT_TRUE(contains(cltutor("debug mirror_fast --kernel", "echo quit | " + on_cpu).out,
                       "void mirror_gpu"));
  const ProcessResult bench = cltutor("bench mirror_fast", on_cpu);
  EXPECT_EQ(bench.code, 1);
  EXPECT_TRUE(contains(bench.out, "cannot be timed on this CPU"));
  EXPECT_TRUE(contains(bench.out, "./cltutor profile mirror_fast\n"));
}

TEST_F(Commands, AProgramWithoutCommonFindsTheKindThatIsDemanded) {
  write_gpu_kernel_alone();
  write_bytes("exercises/20_mirror_fast/mirror_fast.cpp", R"(
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
int main(int argc, char**) {
  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, nullptr);
  return 10 * argc + (clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, nullptr) == 0);
})");
  EXPECT_EQ(cltutor("run --device cpu mirror_fast").code, 11);
  EXPECT_EQ(cltutor("run mirror_fast --as=gpu --device cpu more").code, 21);
}

TEST_F(Commands, TheCommandOfAFindingCanBePastedAndMeetsTheKernelThatFailed) {
  // Both kernels are finished, so `run` alone would take the CPU's.
  const tutor::Exercise mirror = course.find("mirror_fast");
  write_bytes("exercises/course.txt", "20_mirror_fast | mirror | fast | a\n");
  tutor::Sources sources = solution_sources(course, mirror);
  sources.host.text = tutor::replace_all(sources.host.text, "\"mirror_gpu\"", "\"no_such_kernel\"");
  write(mirror, sources);
  fs::create_symlink("tool/bin/cltutor", "cltutor");
  const std::string command =
      tutor::between(in_terminal("check mirror_fast", 60), "Run this case:", "\n\n");
  EXPECT_TRUE(contains(command, " \\\n"));
  EXPECT_TRUE(contains(tutor::run_process({{"sh", "-c", command}}).err, "CL_INVALID_KERNEL_NAME"));
}

TEST_F(Commands, WithoutOclgrindThePassSaysSo) {
  tutor::path_with_only("path", {"as", "ld", "addr2line"});
  const ProcessResult result =
      cltutor("check --solutions pow2", "PATH=$PWD/path XDG_DATA_HOME=$PWD");
  EXPECT_EQ(result.code, 0);
  EXPECT_TRUE(contains(result.out, "pow2: passed, memory not checked"));
}

TEST_F(Commands, RunPassesArgumentsAndTheExitCodeThrough) {
  EXPECT_TRUE(contains(cltutor("run pow2").err, "TODO: list the platforms"));
  save("a b.csv", "3,-4\n");
  EXPECT_TRUE(contains(cltutor("run --solutions pow2 'a b.csv'").out, "16"));
  EXPECT_EQ(cltutor("run --solutions pow2 --nonsense").code, 2);
}

TEST_F(Commands, HintsComeOneAtATime) {
  const auto gives_only_the_first = [](const std::string& text) {
    return tutor::contains(text, "Hint 1 of 3") && !tutor::contains(text, "Hint 2");
  };
  EXPECT_PRED1(gives_only_the_first, cltutor("hint").out);
  EXPECT_TRUE(contains(cltutor("hint").out, "Hint 2 of 3 for pow2"));
  EXPECT_PRED1(gives_only_the_first, cltutor("hint negaposi").out);
  EXPECT_TRUE(contains(cltutor("hint").out, "the last hint"));
  EXPECT_TRUE(contains(cltutor("hint").out, "the last hint"));
}

TEST_F(Commands, TheEditIsAsGoodAsTheThirdHint) {
  if (!can_search()) {
    GTEST_SKIP() << "The search needs the recorder and the plugin";
  }
  write(pow2, pow2_with("input[i] * input[i]", "input[i] + input[i]"));
  const std::string right = "+   output[i] = input[i] * input[i];";
  const auto first_finding = [] {
    return json::parse(cltutor("check pow2 --json").out)["exercises"][0]["findings"][0];
  };
  const std::string text = cltutor("check pow2").out;
  EXPECT_TRUE(contains(text, "One change here makes every case pass."));
  EXPECT_FALSE(contains(text, "input[i] * input[i]"));
  EXPECT_TRUE(contains(cltutor("hint").out, right));
  const json shown = first_finding();
  EXPECT_EQ(shown["edit"]["after"], right.substr(2));

  write_bytes(".handout", "format 1\nhints 2\n");
  EXPECT_FALSE(contains(cltutor("hint").out, right));
  const json withheld = first_finding();
  EXPECT_EQ(withheld["message"], shown["message"]);
  EXPECT_FALSE(withheld.contains("edit"));
  EXPECT_FALSE(contains(contents(".cltutor/progress.json"), "input[i]"));
}

TEST_F(Commands, AnEditIsFoundWithoutASolutionAndForgottenAfterASave) {
  if (!can_search()) {
    GTEST_SKIP() << "The search needs the recorder and the plugin";
  }
  write_bytes(tutor::skeleton_store / "pow2.cpp", skeleton_sources(course, pow2).host.text);
  write_bytes(tutor::skeleton_store / "pow2.cl", skeleton_sources(course, pow2).kernel.text);
  write_bytes("exercises/course.txt", "01_pow2 | pow2 | | a\n");
  fs::remove("solutions");
  write(pow2,
        pow2_with("output_buffer, CL_TRUE, 0, bytes", "output_buffer, CL_TRUE, 0, bytes / 4"));
  EXPECT_TRUE(contains(cltutor("check pow2").out, "hint pow2 shows the change"));
  EXPECT_TRUE(contains(cltutor("hint").out, "The change with which"));
  write(pow2, pow2_with("CL_TRUE", "CL_FALSE"));
  EXPECT_FALSE(contains(cltutor("hint").out, "The change with which"));
}

// The host program's pause makes each of the search's runs long, and no small edit can mend this.
TEST_F(Commands, WatchGivesTheVerdictFirstAndASaveCancelsTheSearch) {
  fs::create_directory("tmp");
  tutor::Sources sources = pow2_with("input[i] * input[i]", "sin(cos(tan(7.0f + input[i])))");
  sources.host.text = "#include <unistd.h>\n" + tutor::replace_all(sources.host.text, "  // 1. ",
                                                                   "  usleep(200000);  // 1. ");
  write(pow2, sources);
  [[maybe_unused]] const std::future<ProcessResult> watch = start("watch");
  EXPECT_TRUE(shows("pow2: failed"));
  save("kernels/negaposi.cl", "changed");
  EXPECT_TRUE(shows("Checking negaposi"));
  EXPECT_FALSE(can_search() && tutor::contains(contents("screen"), "pow2.cl:"));
  kill(std::stoi(contents("pid")), SIGTERM);
}

TEST_F(Commands, ProgressFromTheFirstReleaseOpensWhole) {
  resume("1.0.0", {});
  write_bytes(pow2.host_file(), "my program\n");
  write_bytes(pow2.kernel_file(), "my kernel\n");
  EXPECT_TRUE(contains(cltutor("hint negaposi").out, "Hint 2 of 3"));
  EXPECT_TRUE(contains(cltutor("list").out, "failed 0/6"));
}

TEST_F(Commands, APassFromTheSecondReleaseStillCounts) {
  resume("1.1.0", {negaposi});
  EXPECT_TRUE(contains(cltutor("list").out, "1 of 2 passed"));
  EXPECT_TRUE(contains(cltutor("hint pow2").out, "Hint 2 of 3"));
}

TEST_F(Commands, ASkipFromTheThirdReleaseStillCounts) {
  const fs::path released = resume("1.2.0", {negaposi, course.find("matmul")});
  write_bytes("exercises/course.txt", contents(released / "handout/exercises/course.txt"));
  const std::string list = cltutor("list").out;
  EXPECT_TRUE(contains(list, "1 of 2 passed"));
  EXPECT_TRUE(contains(list, "skipped"));
}

TEST_F(Commands, ProgressFromTheFourthReleaseOpensWithItsReadings) {
  const fs::path released = resume("1.3.0", {negaposi});
  write_bytes("exercises/course.txt", contents(released / "handout/exercises/course.txt"));
  const tutor::Exercise scan = course.find("scan_fast");
  write(scan, skeleton_sources(course, scan));
  fs::copy(course.root / scan.lesson_dir() / "hints.md", scan.lesson_dir());
  const std::string list = cltutor("list").out;
  EXPECT_TRUE(contains(list, "1 of 2 passed"));
  EXPECT_TRUE(contains(tutor::between(list, "02 negaposi", "Part 5"), "exercises/gpu_primer/"));
  EXPECT_TRUE(contains(cltutor("hint scan_fast").out, "Hint 2 of 3"));
}

TEST_F(Commands, ResetNeverLosesWork) {
  std::set<std::string> kept;
  for (const char* work : {"first\r\n", "second"}) {
    save("kernels/negaposi.cl", work);
    kept.insert(contents(tutor::between(cltutor("reset negaposi").out, "kept in ", ".\n") +
                         "/negaposi.cl"));
    EXPECT_EQ(contents("kernels/negaposi.cl"), skeleton_sources(course, negaposi).kernel.text);
  }
  EXPECT_EQ(kept, (std::set<std::string>{"first\r\n", "second"}));
  EXPECT_EQ(std::distance(fs::directory_iterator(".cltutor/backups"), {}), 2);

  fs::remove_all(".cltutor");
  save(".cltutor", "a file, so that no backup can be made");
  save("kernels/negaposi.cl", "third");
  EXPECT_EQ(cltutor("reset negaposi").code, 1);
  EXPECT_EQ(contents("kernels/negaposi.cl"), "third");
}

TEST_F(Commands, RestoreUndoesAResetAndItself) {
  EXPECT_TRUE(contains(cltutor("restore pow2").err, "No work on pow2"));
  save("exercises/01_pow2/pow2.c", "in C");
  cltutor("reset pow2");
  EXPECT_FALSE(fs::exists("exercises/01_pow2/pow2.c"));
  save("kernels/pow2.cl", "since");
  cltutor("restore pow2");
  EXPECT_EQ(contents("exercises/01_pow2/pow2.c"), "in C");
  EXPECT_EQ(contents("kernels/pow2.cl"), skeleton_sources(course, pow2).kernel.text);
  cltutor("restore pow2");
  EXPECT_EQ(contents("kernels/pow2.cl"), "since");
}

TEST_F(Commands, RestoreTakesTheLastBackupWhateverTheClockSaid) {
  // As release 1.2 named them. It left the last one empty, on a full disk.
  write_bytes(".cltutor/backups/pow2-29990101-120000-9/pow2.cl", "ninth");
  write_bytes(".cltutor/backups/pow2-29990101-120000-10/pow2.cl", "tenth");
  fs::create_directory(".cltutor/backups/pow2-29990101-120001");
  cltutor("restore pow2");
  EXPECT_EQ(contents("kernels/pow2.cl"), "tenth");

  cltutor("reset pow2", "export TZ=EAST-12;");
  save("kernels/pow2.cl", "last");
  cltutor("reset pow2", "export TZ=WEST+12;");
  cltutor("restore pow2");
  EXPECT_EQ(contents("kernels/pow2.cl"), "last");
}

TEST_F(Commands, AResetOrRestoreThatMeetsAFullDiskChangesNothing) {
  const std::string full_disk = "trap '' XFSZ; ulimit -f 2;";  // A skeleton's host is larger.
  save(negaposi.kernel_file(), "kept");
  cltutor("reset negaposi");
  // With the first there is no room for the backup, and with the second none for what comes back.
  for (const std::string& kernel : {std::string(4000, 'k'), std::string("kernel")}) {
    save(negaposi.host_file(), "host");
    save(negaposi.kernel_file(), kernel);
    for (const char* command : {"reset negaposi", "restore negaposi"}) {
      EXPECT_TRUE(contains(cltutor(command, full_disk).err, "Your files are as they were"));
      EXPECT_EQ(contents(negaposi.host_file()), "host");
      EXPECT_EQ(contents(negaposi.kernel_file()), kernel);
    }
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(".cltutor/backups"), {}), 1);
  cltutor("restore negaposi");
  EXPECT_EQ(contents(negaposi.kernel_file()), "kept");
}

TEST_F(Commands, TenSkipsAndAHintAtOnceAreAllKept) {
  std::string list;
  for (size_t i = 0; i < 10; ++i) {
    list += tutor::cat(course.exercises[i].lesson_dir().filename().string(), " | ",
                       course.exercises[i].name, " | | a\n");
  }
  write_bytes("exercises/course.txt", list);
  tutor::run_process({{"sh", "-c",
                       "for i in $(seq 10); do tool/bin/cltutor skip & done;"
                       "tool/bin/cltutor hint pow2; wait"}});
  const json exercises = json::parse(contents(".cltutor/progress.json")).at("exercises");
  const auto is_skipped = [](const json& standing) { return standing.contains("put_off"); };
  EXPECT_EQ(std::count_if(exercises.begin(), exercises.end(), is_skipped), 10);
  EXPECT_EQ(exercises.at("pow2").at("hints_seen"), 1);
}

TEST_F(Commands, ASkippedExerciseIsDueAgainOnceEdited) {
  EXPECT_TRUE(contains(cltutor("skip").out, "Next: exercises/02_negaposi"));
  EXPECT_TRUE(contains(cltutor("hint").out, "for negaposi"));
  EXPECT_TRUE(contains(cltutor("list").out, "0 of 2 passed"));
  save("kernels/pow2.cl", "edited");
  EXPECT_TRUE(contains(cltutor("hint").out, "for pow2"));
}

TEST_F(Commands, DrillsComeBeforeTheirExerciseUntilThatIsBegun) {
  write_bytes("exercises/course.txt", "27_scan | scan | drills | a\n");
  const tutor::Exercise& drills = course.find("scan_drills");
  EXPECT_TRUE(contains(cltutor("hint").out, "each drill"));
  save("kernels/scan.cl", "begun");
  EXPECT_TRUE(contains(cltutor("hint").out, "no hints for scan."));
  fs::remove("kernels/scan.cl");

  tutor::Sources work = solution_sources(course, drills);
  work.kernel.text = tutor::replace_all(work.kernel.text, "  return value;",
                                        "  TODO(\"sum_of_four: the rest\");\n  return value;");
  work.kernel.text.insert(0, "#define TODO(task)\n");
  write(drills, work);
  EXPECT_EQ(cltutor("check scan_drills").code, 1);
  EXPECT_TRUE(contains(cltutor("list").out, "failed 1/2"));
  EXPECT_TRUE(contains(cltutor("skip").out, "scan_drills is skipped"));
  EXPECT_TRUE(contains(cltutor("hint").out, "no hints for scan."));
  EXPECT_TRUE(contains(cltutor("list").out, "0 of 1 passed"));
  EXPECT_TRUE(contains(cltutor("pack scan_drills").err, "comes with scan"));
}

TEST_F(Commands, AnUntouchedSkeletonOfAnEarlierReleaseIsCalledSo) {
  write_bytes("exercises/course.txt", "27_scan | scan | | a\n");
  fs::copy(course.root / "exercises/released.txt", "exercises");
  EXPECT_FALSE(contains(cltutor("check scan").out, "reset scan"));
  save("kernels/scan.cl", contents("solutions/27_scan/released/1.2.0/scan.cl.txt"));
  const std::string report = cltutor("check scan").out;
  EXPECT_TRUE(contains(report, "not started") && contains(report, "reset scan")) << report;
}

TEST_F(Commands, TheScoreStandsBesideTheLastRunsAndTheSolutions) {
  if (const auto missing = tutor::missing_for_model({tutor::choose_device("")})) {
    GTEST_SKIP() << *missing;
  }
  write_bytes("exercises/scores.txt", "negaposi load_requests 7\n");
  const auto score = [](const std::string& options) {
    return json::parse(cltutor("profile negaposi --json" + options).out).at("score");
  };
  EXPECT_EQ(score(""), json::array());  // It stops at a TODO.
  write(negaposi, solution_sources(course, negaposi));
  json row = {{"measure", "load_requests"}, {"count", 32768}, {"last_run", {}}, {"solution", 7}};
  EXPECT_EQ(score(""), json::array({row}));
  row["last_run"] = 32768;
  EXPECT_EQ(score(""), json::array({row}));
  row["last_run"] = row["solution"] = nullptr;
  EXPECT_EQ(score(" --seed 2"), json::array({row}));
}

TEST_F(Commands, ListSkipAndWatchLeadToEachReadingAtItsPlace) {
  write_bytes("exercises/course.txt",
              "part | Start\nread | 00_hello | a\n01_pow2 | pow2 | | b\nread | debugging | c\n"
              "02_negaposi | negaposi | | d\nread | own_project | e\n");
  const std::string list = cltutor("list").out;
  EXPECT_TRUE(tutor::starts_with(list, "Start\n   hello "));
  EXPECT_TRUE(contains(tutor::between(list, "01 pow2", "02 negaposi"), "exercises/debugging/"));
  EXPECT_TRUE(tutor::ends_with(list, "README.md\nRead first: exercises/00_hello/README.md\n"));
  const std::string debugging = "Read first: exercises/debugging/README.md";
  EXPECT_TRUE(contains(cltutor("skip").out, debugging));
  fs::create_directory("tmp");
  [[maybe_unused]] const std::future<ProcessResult> watch = start("watch");
  EXPECT_TRUE(shows(debugging));
  kill(std::stoi(contents("pid")), SIGTERM);
  cltutor("skip");
  EXPECT_TRUE(tutor::ends_with(cltutor("watch").out,
                               "skipped.\nAlso to read: exercises/own_project/README.md\n"));
}

TEST_F(Commands, TheSolutionIsShownAfterAPassOrOnRequest) {
  const std::string line = "+  CL_CHECK(clGetPlatformIDs(";
  EXPECT_FALSE(contains(cltutor("solution pow2").out, line));
  const std::string shown = cltutor("solution pow2", "echo y |").out;
  EXPECT_TRUE(contains(shown, line));
  EXPECT_FALSE(contains(shown, "// TASK"));
  write(pow2, pow2_with("input[i] * input[i]", "(input[i] * input[i])"));
  ASSERT_EQ(cltutor("check pow2").code, 0);
  EXPECT_TRUE(contains(cltutor("solution pow2").out, "\n+  output[i] = input[i] * input[i];"));
}

TEST_F(Commands, DebugStepsThroughTheWorkItemThatWentWrong) {
  write(pow2, pow2_with("input[i] * input[i]", "i == 5 ? 0 : input[i] * input[i]"));
  const std::string typed = R"(printf 'break 5\ncontinue\nprint i\nquit\n' |)";
  EXPECT_TRUE(contains(cltutor("debug pow2 --kernel", typed).out, "i = 5\n"));
  EXPECT_TRUE(contains(cltutor("debug pow2 --item 3", typed).out, "i = 3\n"));
}

TEST_F(Commands, DebugStopsGdbAtACrash) {
  write(pow2, pow2_with("  // 5. ", "  int* nowhere = nullptr; *nowhere = 1;  // 5. "));
  EXPECT_TRUE(contains(cltutor("debug pow2", "echo print nowhere |").out, "(int *) 0x0"));
}

TEST_F(Commands, CheckShowsWhatTheKernelPrinted) {
  write(pow2, pow2_with("input[i] * input[i]", "printf(\"seen %d\\n\", (int)i)"));
  EXPECT_TRUE(contains(cltutor("check pow2").out, "seen 0\n"));
}

TEST_F(Commands, WatchFollowsTheExerciseThatWasSaved) {
  fs::create_directory("tmp");
  [[maybe_unused]] const std::future<ProcessResult> watch = start("watch");
  EXPECT_TRUE(shows("pow2: not started"));
  save("kernels/negaposi.cl", "changed");
  EXPECT_TRUE(shows("Checking negaposi"));
  kill(std::stoi(contents("pid")), SIGTERM);
}

TEST_F(Commands, TheProjectLessonsCMakeListsBuildsAnExercise) {
  const fs::path sobel = course.solution_dir(course.find("sobel"));
  fs::copy(sobel, "edges");
  fs::copy(course.root / "common", "edges/common", fs::copy_options::recursive);
  const std::string lesson = contents(course.root / "exercises/own_project/README.md");
  save("edges/CMakeLists.txt", tutor::between(lesson, "```cmake\n", "```"));
  const ProcessResult result = tutor::run_process(
      {{"sh", "-c", "cmake -B build && cmake --build build && build/sobel \"$0\" out.png",
        course.sample_dir() / "chelsea.png"},
       "edges"});
  EXPECT_TRUE(fs::exists("edges/out.png")) << result.err;
}

TEST_F(Commands, ProgressOfFormat1OpensAndANewerOneIsLeftAlone) {
  write_bytes(".cltutor/progress.json", R"({"format": 1, "exercises": {"pow2":
      {"status": "failed", "fingerprint": "0", "stages_passed": 2, "stages": 6, "hints_seen": 2}}})");
  EXPECT_TRUE(contains(cltutor("hint pow2").out, "Hint 3 of 3"));
  for (const auto& [text, cause] :
       {std::pair("{\"format\": 2}", "newer"), std::pair("{", "damaged")}) {
    save(".cltutor/progress.json", text);
    EXPECT_TRUE(contains(cltutor("hint pow2").err, cause));
    EXPECT_EQ(contents(".cltutor/progress.json"), text);
  }
}

TEST_F(Commands, WatchSeesASaveByRenameAndMovesOn) {
  fs::create_directory("tmp");
  std::future<ProcessResult> watch = start("watch");
  EXPECT_TRUE(shows("pow2: not started"));
  write(pow2, solution_sources(course, pow2));  // write_bytes saves by renaming.
  EXPECT_TRUE(shows("negaposi: not started"));
  EXPECT_TRUE(contains(cltutor("list").out, "1 of 2 passed"));
  kill(std::stoi(contents("pid")), SIGTERM);
  EXPECT_EQ(watch.get().code, SIGTERM);
}

TEST_F(Commands, AnInterruptLeavesNoProcessAndNoFiles) {
  fs::create_directory("tmp");
  const std::string note_pid =
      "#include <unistd.h>\n#include <fstream>\nint main() { std::ofstream(\"" +
      (fs::current_path() / "child").string() + "\") << getpid(); pause(); }";
  write_bytes(pow2.host_file(), note_pid);
  std::future<ProcessResult> check = start("check pow2");
  EXPECT_TRUE(eventually([] { return !contents("child").empty(); }));
  kill(std::stoi(contents("pid")), SIGTERM);
  EXPECT_EQ(check.get().ending, tutor::Ending::signalled);
  EXPECT_FALSE(is_running(contents("child")));
  EXPECT_TRUE(fs::is_empty("tmp"));
}

TEST_F(Commands, DemoWritesOnePageAndFailsOnAWrongSolution) {
  EXPECT_EQ(cltutor("demo").code, 0);
  const std::string page = contents("gallery.html");
  EXPECT_TRUE(contains(page, "src=\"data:image/png;base64,iVBOR"));
  EXPECT_FALSE(contains(page, "src=\"http"));

  const tutor::Sources wrong = pow2_with("input[i] * input[i]", "input[i] + input[i]");
  fs::remove("solutions");
  write_bytes("solutions/01_pow2/pow2.cpp", wrong.host.text);
  write_bytes("solutions/01_pow2/pow2.cl", wrong.kernel.text);
  EXPECT_EQ(cltutor("demo pow2").code, 1);
  EXPECT_TRUE(contains(contents("gallery.html"), "its output is wrong"));
}

}  // namespace
