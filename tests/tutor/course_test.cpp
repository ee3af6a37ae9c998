// The course list, the skeleton generator, and the search for a student's files.
#include "tests/common/support.hpp"
#include "tutor/course/skeleton.hpp"
#include "tutor/course/sources.hpp"

namespace {

using tutor::write_bytes;

TEST(Skeleton, ReplacesATaskAndKeepsTheRest) {
  const char* solution =
      "a;\n  // TASK(x, y): add them\n  // Why.\n  b;\n\n  c;\n  // GIVEN: return 0;\n  // "
      "END\nd;\n";
  EXPECT_EQ(tutor::make_skeleton(solution, "a.cpp"),
            "a;\n  TODO(\"add them\", x, y);  // about 2 lines\n  return 0;\nd;\n");
}

TEST(Skeleton, DefinesTodoOnlyInAKernelThatNeedsIt) {
  EXPECT_TRUE(contains(tutor::make_skeleton("// TASK: go\nb;\n// END\n", "a.cl"), "#define TODO"));
  EXPECT_EQ(tutor::make_skeleton("b;\n", "a.cl"), "b;\n");
}

TEST(Skeleton, RefusesMarkersThatWouldLeakTheSolution) {
  EXPECT_FAILS(tutor::make_skeleton("a;\n// TASK no colon\nb;\n// END\n", "a.cl"), "a.cl:2");
  EXPECT_FAILS(tutor::make_skeleton("b;\n// END\n", "a.cl"), "a.cl:2");
  EXPECT_FAILS(tutor::make_skeleton("// TASK: go\nb;\n", "a.cl"), "no // END");
}

TEST(Skeleton, RefusesWhatIsNearlyAMarkerAndSaysWhatToWrite) {
  const auto with = [](const std::string& line) {
    return tutor::make_skeleton("// TASK: one\na;\n// END\n" + line + "\nanswer;\n", "a.cl");
  };
  for (const char* task : {"//TASK",
                           "//TASK: go",
                           "// Task: go",
                           "// task(a, b): go",
                           "//  TASK: go",
                           "//\tTASK: go",
                           "//\u00a0TASK: go",
                           "/// TASK: go",
                           "/* TASK */",
                           "/* TASK: go */",
                           "b;  // TASK: go",
                           "// Task 2: go",
                           "// Task - go",
                           "// Task 2 go",
                           "// task go on",
                           "// Task 2. Go",
                           "// TASK go",
                           "// BEGIN TASK",
                           "// --- task ---",
                           "// TASK: say \"go\"",
                           "f(\"\\\"\", '\"');  // Task: go"}) {
    EXPECT_FAILS(with(task), "a.cl:4: this is nearly a marker") << task;
    EXPECT_FAILS(with(task), "\"// TASK: what to do\"") << task;
  }
  for (const char* end :
       {"//END", "// End", "// end", "// END.", "// END 1", "/* END */", "}  // END", "// END TASK",
        "// ENDTASK", "// End of the task", "// TASK END"}) {
    EXPECT_FAILS(with(end), "a.cl:4: this is nearly a marker") << end;
    EXPECT_FAILS(with(end), "\"// END\"") << end;
  }
  for (const char* given : {"// GIVEN return 0;", "//GIVEN: b;", "// Given: b;", "// GIVEN:b;"}) {
    EXPECT_FAILS(with(given), "\"// GIVEN: the skeleton's line\"") << given;
  }
  EXPECT_FAILS(with("/*\n * TASK: go\n */"), "a.cl:5: this is nearly a marker");
}

TEST(Skeleton, KeepsOrdinaryComments) {
  const std::string source =
      "// End of the row\n}  // end if\n}  // END FOR\n// Tasks are not run in parallel.\n"
      "// Given a row, add it up as far as its\n// end.\nf(/*end=*/1);\nputs(\"// END\");\n"
      "*end = 0;\nend:\n// Endless loops are refused.\n";
  EXPECT_EQ(tutor::make_skeleton(source, "a.cpp"), source);
}

class Search : public InScratchFolder {
 protected:
  tutor::Sources find() const { return tutor::find_sources(course, sobel, "."); }

  const tutor::Course course = tutor::load_course(SOURCE_DIR);
  const tutor::Exercise& sobel = course.find("sobel");
};

TEST_F(Search, AnExerciseAnswersToItsNumberFolderAndFiles) {
  for (const char* name : {"7", "07", "07_sobel", "exercises/07_sobel/", "kernels/sobel.cl"}) {
    EXPECT_EQ(course.find(name).name, "sobel") << name;
  }
  EXPECT_FAILS(course.find("sobol"), "pow2, negaposi");
}

TEST_F(Search, ABadCourseListNamesItsLine) {
  write_bytes("exercises/course.txt", "# Heading\n01_a | pow2 | imagse | things\n");
  EXPECT_FAILS(tutor::load_course("."), "course.txt:2: there is no trait \"imagse\"");
}

TEST_F(Search, NothingFoundIsNotStarted) {
  write_bytes("solutions/07_sobel/sobel.cl", "theirs");
  write_bytes("build/sobel.cl", "stale");
  write_bytes(".cltutor/backups/sobel.cl", "old");
  fs::create_symlink("solutions/07_sobel/sobel.cl", "sobel.cl");
  EXPECT_TRUE(is_untouched(course, sobel, find()));
}

TEST_F(Search, AKernelAloneGetsTheSkeletonsHost) {
  write_bytes("week 3/deep/sobel.cl", "\xEF\xBB\xBFmine\r\n");
  EXPECT_EQ(find().kernel.text, "mine\n");
  EXPECT_EQ(find().host.text, skeleton_sources(course, sobel).host.text);
  EXPECT_FALSE(is_untouched(course, sobel, find()));
}

TEST_F(Search, TwoCandidatesAreNotGuessedBetween) {
  write_bytes("a/sobel.cl", "one");
  write_bytes("b/sobel.cl", "one");
  EXPECT_EQ(find().kernel.text, "one");
  write_bytes("b/sobel.cl", "two");
  EXPECT_THROW(find(), tutor::AmbiguousSources);
  write_bytes("clone/kernels/sobel.cl", "three");
  EXPECT_EQ(find().kernel.text, "three");
}

TEST_F(Search, HeadersComeAlongAndChangeTheFingerprint) {
  write_bytes("sobel.cl", "#include \"masks.h\"");
  write_bytes("masks.h", "#include \"types.h\"");
  write_bytes("types.h", "one");
  write_bytes("unrelated.h", "");
  const tutor::Sources before = find();
  EXPECT_EQ(before.headers.size(), 2U);
  write_bytes("types.h", "two");
  EXPECT_NE(find().fingerprint(), before.fingerprint());
}

}  // namespace
