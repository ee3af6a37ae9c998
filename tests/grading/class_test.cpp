// Several downloads, lateness, an instructor's decisions, and copies.
#include "tests/grading/class.hpp"

namespace tutor {
namespace {

TEST_F(Class, TheLaterDownloadWinsAndTakesNothingAway) {
  put("roster.csv", "Name\nada\nalan\ngrace\n");
  hand_in("first/ada/");
  hand_in("first/alan/", false);
  hand_in("late/alan/");
  grade({"late", "first"});
  EXPECT_THAT(totals(), ElementsAre("ada=10", "alan=0", "grace=0"));
  fs::remove_all(at("first"));
  grade({"late"});
  EXPECT_THAT(totals(), ElementsAre("ada=10", "alan=10", "grace=0"));
  EXPECT_EQ(note_on("grace"), "nothing handed in");
}

TEST_F(Class, NobodyHasHandedInNothingWhileSomethingIsUnclaimed) {
  put("roster.csv", "Name,ID\nAda Lovelace,s1\nAlan Turing,s2\n");
  hand_in("class/countess/");
  put("class/notes.pdf", "");
  grade();
  EXPECT_THAT(totals(), ElementsAre("Ada Lovelace=", "Alan Turing=", "countess=10"));
  add_override("countess,,is s1,Her nickname");
  add_override("notes.pdf,,ignore,My own");
  EXPECT_THAT(grade().attention, IsEmpty());
  EXPECT_THAT(totals(), ElementsAre("Alan Turing=0", "countess=10"));
  EXPECT_EQ(read_bytes(at("out/upload.csv")),
            "Name,ID,total\nAda Lovelace,s1,10\nAlan Turing,s2,0\n");
}

TEST_F(Class, AGuessThatDoesNotPassGetsNoMark) {
  put("class/ada/negaposi.cpp", solution("negaposi").host.text);
  put("class/ada/negaposi.txt", replace_all(solution("negaposi").kernel.text, "255", "254"));
  put("class/alan/negaposi.cpp", solution("negaposi").host.text);
  put("class/alan/negaposi.txt", solution("negaposi").kernel.text);
  grade();
  EXPECT_THAT(totals(), ElementsAre("ada=", "alan=10"));
  EXPECT_THAT(note_on("ada"), HasSubstr("graded from negaposi.txt"));
}

TEST_F(Class, LatenessComesFromThePlatformAndAnExtensionExcusesIt) {
  put("roster.csv",
      "Identifier,Full name,Status,Grade,Maximum Grade\n"
      "Participant 1,Ada,Submitted for grading - 2 days 3 hours late,,10\n"
      "Participant 2,Alan,Submitted for grading - 25 mins late,,10\n");
  hand_in("class/Ada_1_assignsubmission_file/");
  hand_in("class/Alan_2_assignsubmission_file/");
  grade();
  EXPECT_THAT(totals(), ElementsAre("Ada=10", "Alan=10"));
  EXPECT_THAT(note_on("Ada"), HasSubstr("3 days late"));
  put("out/rubric.txt", "format = 2\nlate = 10\n");
  grade();
  EXPECT_THAT(totals(), ElementsAre("Ada=7", "Alan=9"));
  add_override("Ada,,extend 2,Ill");
  grade();
  EXPECT_THAT(totals(), ElementsAre("Ada=9", "Alan=9"));
}

TEST_F(Class, APageNamesNoFolderOfTheInstructors) {
  const std::string folders = cat(at("out/x ").string(), the_course().root.string(), "/common/x");
  put("class/ada/negaposi.cl", "// " + folders);
  grade();
  Outcome outcome = read_outcomes(at("out/results/ada.json")).at(0);
  outcome.report.findings = {{Kind::compile_error, Cause::unknown, {"negaposi.cl", 1}, folders}};
  write_outcomes(at("out/results/ada.json"), {outcome});
  Gradebook book = open_gradebook(the_course(), {at("out")}, {}, {});
  publish(the_course(), book);
  EXPECT_THAT(read_bytes(at("out/feedback/ada.html")),
              testing::AllOf(HasSubstr("x common/x"), HasSubstr("sources/negaposi/ada"),
                             Not(HasSubstr(at("out").parent_path().filename().string())),
                             Not(HasSubstr(the_course().root.string() + "/"))));
}

TEST_F(Class, CanvasSaysLateButNotHowLate) {
  hand_in("class/ada_LATE_11_901_");
  grade();
  put("out/rubric.txt", "format = 2\nlate = 10\n");
  EXPECT_THAT(grade().attention, ElementsAre(HasSubstr("one day is charged")));
  add_override("ada,,late 4,Handed in on Friday");
  EXPECT_THAT(grade().attention, IsEmpty());
  EXPECT_THAT(totals(), ElementsAre("ada=6"));
}

TEST_F(Class, AdjustmentsAndCommentsReachThePage) {
  hand_in("class/ada/");
  grade();
  add_override("ada,Negaposi,deduct 1.5,No comments");
  add_override("ada,,add 0.5,Helped in the lab");
  add_override("ada,negaposi,,<b>Neat</b>");
  grade();
  EXPECT_THAT(totals(), ElementsAre("ada=9"));
  EXPECT_THAT(read_bytes(at("out/feedback/ada.html")),
              testing::AllOf(HasSubstr("No comments"), HasSubstr("Helped in the lab"),
                             HasSubstr("&#60;b&#62;Neat"), HasSubstr("get_global_id")));
}

TEST_F(Class, AnOverrideOnWorkThatHasChangedIsFlagged) {
  hand_in("class/ada/", false);
  grade();
  add_override("ada,negaposi,4,Nearly");
  grade();
  EXPECT_THAT(totals(), ElementsAre("ada=4"));
  hand_in("class/ada/");
  EXPECT_THAT(grade().attention, ElementsAre(HasSubstr("changed since line 3")));
  EXPECT_THAT(totals(), ElementsAre("ada="));
  add_override("ada,mirror,4,Not in this run");
  EXPECT_THAT(failure_of([&] { grade(); }), HasSubstr("line 4: mirror is not graded"));
}

}  // namespace
}  // namespace tutor
