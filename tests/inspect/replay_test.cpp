// What the replays of a program's launches show, and what they say that they leave out.
#include "tests/inspect/support.hpp"

namespace {

TEST_F(Inspect, UninitialisedMemoryIsFoundAtItsLine) {
  EXPECT_EQ(findings(launching("local int sum;\n"
                               "atomic_add(&sum, in[get_global_id(0)]);\n"
                               "barrier(CLK_LOCAL_MEM_FENCE);\n"
                               "out[get_global_id(0)] = sum;")),
            Lines{"wrong_output unwritten_local work.cl:3"});
  EXPECT_EQ(findings(launching("int sum;\n"
                               "for (int i = 0; i < 4; ++i) sum += in[i];\n"
                               "out[get_global_id(0)] = sum;")),
            Lines{"wrong_output uninitialised_variable work.cl:3"});
}

TEST_F(Inspect, GarbageInPaddingOrInAnUnusedValueIsHarmless) {
  EXPECT_EQ(findings(launching("typedef struct { char tag; int value; } Pair;\n"
                               "Pair pair;\npair.tag = 1;\npair.value = in[0];\n"
                               "local int never_written[64];\n"
                               "const int unused = never_written[get_local_id(0)];\n"
                               "((global Pair*)out)[get_global_id(0)] = pair;")),
            Lines());
}

TEST_F(Inspect, UndefinedArithmeticIsFoundAndAHashIsLetBe) {
  EXPECT_EQ(findings(launching("const int i = get_global_id(0);\n"
                               "out[i] = (in[i] * 1103515245 + 12345) ^ mul24(-in[i], 8388607);\n"
                               "out[i] += mul24(in[i] + 20000000, 3);\n"
                               "((global long*)out)[64 + i] = (i + 40000) * (in[0] * 70000);")),
            (Lines{"wrong_output overflow work.cl:4", "wrong_output overflow work.cl:5"}));
}

TEST_F(Inspect, AnAbsentDimensionAndMuchLocalMemoryAreWarnings) {
  const std::string launch = at("setup.h", "clEnqueueNDRangeKernel");
  EXPECT_EQ(
      findings(launching("local int table[9000];\ntable[get_local_id(0)] = 1;\n"
                         "out[get_global_id(0) + get_global_id(1)] = table[get_local_id(0)];")),
      (Lines{"suspicious range_is_1d " + launch, "not_portable much_local_memory " + launch}));
  EXPECT_EQ(last.code, 0);
}

TEST_F(Inspect, ASumByCompareAndSwapIsNoRace) {
  EXPECT_EQ(findings(launching("int before;\n"
                               "do {\n"
                               "  before = *(volatile global int*)out;\n"
                               "} while (atomic_cmpxchg(out, before, as_int(as_float(before) + 1)) "
                               "!= before);",
                               "256 64")),
            Lines());
}

TEST_F(Inspect, ARaceWithAnAtomicOrACopyIsAtThePlainAccess) {
  EXPECT_EQ(findings(launching("if (get_global_id(0) == 0) out[0] = 0;\n"
                               "barrier(CLK_GLOBAL_MEM_FENCE);\n"
                               "atomic_inc(out);",
                               "256 64")),
            Lines{"data_race same_destination work.cl:2"});
  EXPECT_TRUE(contains(last.out, "with an atomic. The other access is in line 4."));
  EXPECT_EQ(findings(launching("local int tile[64];\n"
                               "event_t copy = async_work_group_copy(tile, in, 64, 0);\n"
                               "barrier(CLK_LOCAL_MEM_FENCE);\n"
                               "out[get_global_id(0)] = tile[get_local_id(0)];\n"
                               "wait_group_events(1, &copy);")),
            Lines{"data_race copy_not_awaited work.cl:5"});
}

TEST_F(Inspect, ACommentAcceptsTheRaceOfItsLineAlone) {
  const std::string meant = "out[0] = get_global_id(0);  // cltutor: deliberate race\n";
  EXPECT_EQ(findings(launching(meant)), Lines());
  EXPECT_EQ(findings(launching(meant + "out[1] = get_global_id(0);")),
            Lines{"data_race same_destination work.cl:3"});
}

TEST_F(Inspect, SubBuffersImagesMapsAndLinkedProgramsAreReplayedAsTheyWere) {
  build("host");
  const std::string store = at("host.c", "= 2 * in[");
  EXPECT_EQ(findings("./host -- parts_overlap"), Lines{"data_race read_while_written " + store});
  EXPECT_EQ(findings("./host -- past_part"), Lines{"out_of_bounds past_end " + store});
  EXPECT_EQ(findings("./host -- left_mapped"), Lines{"memory_flags still_mapped " + store});
  EXPECT_EQ(findings("./host -- image"), Lines{"out_of_bounds past_end " + at("host.c", "imagei")});
  EXPECT_EQ(findings("./host -- linked"), Lines{"out_of_bounds past_end " + at("host.c", "[END]")});
}

TEST_F(Inspect, AnIncludedFileIsReplayedAsItWasBuilt) {
  fs::create_directory("include");
  save("include/far.h", "#include \"end.h\"\nint far(global int* in) {\n  return in[END];\n}\n");
  save("include/end.h", "#define END (4095 + MORE)\n");
  save("work.cl",
       "#include <far.h>\nkernel void work(global int* in, global int* out) { *out = far(in); }\n");
  build("launch");
  save("script", "#!/bin/sh\n./launch work.cl 1 1 1 '-I include -D MORE=1'\nrm include/end.h\n");
  EXPECT_EQ(findings("./script", "chmod +x script;"), Lines{"out_of_bounds past_end far.h:3"});
}

TEST_F(Inspect, AProgramFromABinaryIsNotCheckedAndIsToldTheWayRound) {
  EXPECT_EQ(findings("host.c -- binary"), Lines{"not_checked memory_not_checked"});
  EXPECT_TRUE(contains(last.out, "Build it from its source"));
}

TEST_F(Inspect, ALaunchThatCrashesOrHangsIsStillReplayed) {
  EXPECT_EQ(findings(launching("out[(long)in[0] << 40] = 1;")).at(0),
            "out_of_bounds past_end work.cl:2");
  EXPECT_EQ(findings("--timeout 4 " + launching("int i = 0;\n"
                                                "while (((volatile global int*)in)[0] > 0) ++i;\n"
                                                "*out = i;"))
                .at(0),
            "timeout kernel_never_ends work.cl:3");
}

TEST_F(Inspect, LaunchesBeyondTheLimitAreCountedAndMoreEffortReachesThem) {
  const std::string program = launching("in[0] = out[++out[0] == 150 ? 4096 : 1];", "1 1 150");
  EXPECT_EQ(findings(program), Lines{in_part});
  EXPECT_TRUE(contains(last.out, "50 of 150 launches of work were not saved"));
  EXPECT_EQ(findings("--effort 2 " + program), Lines{"out_of_bounds past_end work.cl:2"});
}

TEST_F(InspectLong, AKernelOfTheSizeOfA32By32QrRunsWhole) {
  EXPECT_EQ(findings(launching("for (int column = 0; column < 32; ++column)\n"
                               "  for (int i = 0; i < 32; ++i)\n"
                               "    for (int k = 0; k < 32; ++k)\n"
                               "      out[get_global_id(0) * 32 + i] += in[k * 32 + i] ^ column;",
                               "32 32")),
            Lines());
}

TEST_F(Inspect, TheDebuggerStepsThroughAnyProgramsKernel) {
  const std::string program = launching(
      "const uchar4 pixel = (uchar4)(213, 66, 134, 145);\n"
      "const int i = get_global_id(0);\n"
      "const char2 step = (char2)(-3, 3);\n" +
          std::string(37, '\n') + "out[i] = in[i == 70 ? 4096 : i];",
      "128 64");
  const std::string typed =
      R"(printf 'print out\nbreak 42\ncontinue\nprint pixel\nprint step\nprint i\nprint out\ninfo break\nquit\n' |)";
  const std::string printed = shell(typed + " \"$0\" debug --kernel " + program).out;
  for (const char* part : {"pixel = (213,66,134,145)", "step = (-3,3)", "i = 70\n", "Line 42"}) {
    EXPECT_TRUE(contains(printed, part));
  }
  EXPECT_TRUE(
      contains(shell(typed + " \"$0\" debug --launch work:1 --item 3 " + program).out, "i = 3\n"));
  EXPECT_TRUE(contains(shell("\"$0\" debug --launch work:2 " + program).err, "saved: work:1."));
}

}  // namespace
