// What goes back to Moodle and Canvas, read by the rules of their importers.
#include <regex>

#include "tests/grading/class.hpp"
#include "tutor/base/archive.hpp"

namespace tutor {
namespace {

using testing::Pair;
using ImportedMarks =
    std::map<std::string, std::string>;  // By the platform's number for a student.

#ifdef CLTUTOR_HAS_LIBARCHIVE

class Platforms : public Class {
 protected:
  // Moodle's mod/assign/feedback/offline/importgradeslib.php wants three headings, rows of one
  // length, and no mark above the maximum. An empty mark changes nothing.
  ImportedMarks as_moodle_imports() const {
    const std::vector<common::TableRow> rows = common::read_table(at("out/upload.csv"));
    const Cells& headings = rows.at(0).cells;
    const auto cell = [&](const common::TableRow& row, const char* heading) {
      return row.cells.at(std::find(headings.begin(), headings.end(), heading) - headings.begin());
    };
    ImportedMarks marks;
    for (size_t i = 1; i < rows.size(); ++i) {
      EXPECT_EQ(rows[i].starts.size(), rows[0].starts.size());
      EXPECT_EQ(cell(rows[i], "Last modified (grade)"), "-");
      EXPECT_LE(std::atof(cell(rows[i], "Grade").c_str()),
                std::stod(cell(rows[i], "Maximum Grade")));
      marks[cell(rows[i], "Identifier").substr(std::string("Participant ").size())] =
          cell(rows[i], "Grade");
    }
    return marks;
  }

  // Moodle splits a path in feedback.zip at underscores: a name, the participant's number, a
  // plugin's type, the plugin, and the file.
  Cells numbers_with_feedback() const {
    Cells numbers;
    Allowance allowance;
    fs::remove_all(at("feedback"));
    unpack(at("out/feedback.zip"), at("feedback"), allowance, [&](const ArchiveEntry& entry) {
      const std::string path = entry.path;
      std::smatch part;
      EXPECT_TRUE(std::regex_match(
          path, part, std::regex(R"([^_]+_(\d+)_assignsubmission_file_?/feedback\.html)")))
          << path;
      numbers.push_back(part[1]);
      return true;
    });
    std::sort(numbers.begin(), numbers.end());
    return numbers;
  }

  // Canvas's lib/gradebook_importer.rb wants its own first headings, and takes any other column
  // without an assignment's number for a new assignment.
  ImportedMarks as_canvas_imports(const std::string& assignment) const {
    const std::vector<common::TableRow> rows = common::read_table(at("out/upload.csv"));
    const Cells& headings = rows.at(0).cells;
    EXPECT_THAT(headings, ElementsAre("Student", "ID", "SIS User ID", "Section", assignment,
                                      "Current Score"));
    EXPECT_EQ(rows.at(1).cells.at(0), "Points Possible");
    ImportedMarks marks;
    for (size_t i = 2; i < rows.size(); ++i) {
      marks[rows[i].cells.at(1)] = rows[i].cells.at(
          std::find(headings.begin(), headings.end(), assignment) - headings.begin());
    }
    return marks;
  }

  void use_worksheet(const std::string& name) const {
    put("roster.csv", read_bytes(cat(SOURCE_DIR, "/tests/grading/moodle/", name, ".csv")));
  }

  Cells uploaded(size_t column) const {
    Cells cells;
    for (common::TableRow& row : common::read_table(at("out/upload.csv"))) {
      row.cells.resize(column + 1);
      cells.push_back(row.cells.back());
    }
    return {cells.begin() + 1, cells.end()};
  }

  std::string page_in(const std::string& folder) const {
    return read_bytes(at("feedback") / (folder + "_assignsubmission_file/feedback.html"));
  }
};

TEST_F(Platforms, ABlindMoodleClass) {
  put("roster.csv",
      "\ufeffIdentifier,Status,Grade,\"Maximum Grade\",\"Last modified (grade)\"\n"
      "\"Participant 501\",\"Submitted for grading\",,100.00,-\n"
      "\"Participant 502\",\"Submitted for grading\",,100.00,-\n"
      "\"Participant 503\",\"No submission\",,100.00,-\n"
      "\"Participant 504\",\"Submitted for grading\",,100.00,-\n");
  hand_in("class/Participant_501_assignsubmission_file/");
  hand_in("class/Participant_502_assignsubmission_file/", false);
  EXPECT_THAT(grade().attention, ElementsAre(HasSubstr("no download has it")));
  EXPECT_THAT(as_moodle_imports(),
              ElementsAre(Pair("501", "100"), Pair("502", "0"), Pair("503", "0"), Pair("504", "")));
  EXPECT_THAT(numbers_with_feedback(), ElementsAre("501", "502"));
}

TEST_F(Platforms, AGroupsPageGoesToTheGroupsOwnFolder) {
  use_worksheet("groups");
  hand_in("class/Team Ä 1_1_assignsubmission_file/");
  hand_in("class/Team B_2_assignsubmission_file/", false);
  hand_in("class/Default group_assignsubmission_file/");
  EXPECT_THAT(grade().attention, ElementsAre(HasSubstr("Default group: Moodle takes no feedback")));
  add_override("Team B,negaposi,add 1,A good report");
  add_override("Participant 19,negaposi,add 2,Was ill");
  grade();
  EXPECT_THAT(uploaded(5), ElementsAre("10", "10", "1", "1", "10", "10", "0", "0", "10", "3"));
  EXPECT_THAT(numbers_with_feedback(), ElementsAre("1", "2"));
  EXPECT_THAT(page_in("Team Ä 1_1"), HasSubstr("Total: 10 of 10"));
  EXPECT_THAT(page_in("Team B_2"),
              testing::AllOf(HasSubstr("Total: 1 of 10"), HasSubstr("A good report"),
                             Not(HasSubstr("Was ill")), Not(HasSubstr("Student"))));
}

TEST_F(Platforms, AGroupsNumberIsNoParticipantsAndAlikeNamesStayApart) {
  put("roster.csv",
      "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n"
      "Participant 1,Ada,Team 1,,10,-\nParticipant 2,Alan,Team-1,,10,-\n"
      "Participant 3,Grace,Twins,,10,-\n");
  hand_in("class/Team-1_1_assignsubmission_file/");
  hand_in("class/Renamed_2_assignsubmission_file/", false);
  hand_in("class/Twins_3_assignsubmission_file/");
  hand_in("class/Twins_4_assignsubmission_file/");
  grade();
  EXPECT_THAT(uploaded(3), ElementsAre("", "10", ""));
  EXPECT_THAT(numbers_with_feedback(), ElementsAre("1"));
}

TEST_F(Platforms, BeforeMoodleFourOneAGroupsFolderHasAMembersNumber) {
  put("roster.csv",
      "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n"
      "Participant 503,Grace Hopper,Team B,,20,-\n"
      "Participant 504,Edsger Dijkstra,Team B,,20,-\n");
  hand_in("class/Team B-Grace Hopper_503_assignsubmission_file_/");
  EXPECT_THAT(grade().attention, IsEmpty());
  EXPECT_THAT(as_moodle_imports(), ElementsAre(Pair("503", "20"), Pair("504", "20")));
  EXPECT_THAT(numbers_with_feedback(), ElementsAre("503", "504"));
}

TEST_F(Platforms, AWorksheetInAnotherLanguageIsReadByItsShape) {
  use_worksheet("german");
  hand_in("class/Stúdeñt 1_33_assignsubmission_file/");
  hand_in("class/Student 2_36_assignsubmission_file/");
  EXPECT_THAT(grade().attention, IsEmpty());
  EXPECT_THAT(note_on("Stúdeñt 1"), HasSubstr("1 Tag 2 Stunden zu spät\" cannot be read"));
  EXPECT_THAT(uploaded(4), ElementsAre("15", "0", "15", "0", "0", "0", "0", "0", "0", "0"));
  EXPECT_THAT(numbers_with_feedback(), ElementsAre("33", "36"));

  put("out/rubric.txt", "format = 3\nlate = 10\n");
  EXPECT_THAT(grade().attention, ElementsAre(HasSubstr("give the days in overrides.csv")));
  EXPECT_EQ(uploaded(4).at(0), "");
  add_override("Stúdeñt 1,,late 1,By the worksheet");
  put("roster.csv", replace_all(read_bytes(at("roster.csv")), "ID,\"Vollständiger Name\"",
                                "Identifier,Full name"));
  grade();
  EXPECT_EQ(uploaded(4).at(0), "13,5");
}

TEST_F(Platforms, TheShapeOfOtherWorksheets) {
  const auto headings = [&](const std::string& text) {
    return join(worksheet_headings(common::read_table(put("any.csv", text))).value_or(Cells()),
                "|");
  };
  const std::string end = "Grade can be changed|Last modified (submission)|z";
  const std::string marks = "Grade|Maximum grade|" + end;
  EXPECT_EQ(
      headings("a,b,c,d,e,f,g,h,i,j,z\n参加者7,済 -  - ,,-,,班,,100,可,2026年 12月 26日 02:25,-\n"),
      "Identifier|Status|c|d|e|Group|" + marks);
  EXPECT_EQ(headings("a,b,c,d,e,f,g,z\nTn. 1,Ada,Neu -  - ,,Gut Schlecht,Ja,-,-\n"),
            "Identifier|Full name|Status|d|Scale|" + end);
  // A site's own fields may look like a mark and its maximum, or like a status.
  EXPECT_EQ(headings("a,b,c,d,e,f,g,h,i,j,z\nTn. 1,A - B,7,2026,IT - 1,Neu -  - ,,10,Ja,-,-\n"),
            "Identifier|Full name|c|d|e|Status|" + marks);
  // Before Moodle 4.5, a status does not end in a dash.
  EXPECT_EQ(headings("a,b,c,d,e,f,g,h,i,z\nTn. 1,Ada,a@b,Neu,Team A,,10,Ja,-,-\n"
                     "Tn. 2,Alan,c@d,Neu,Team A,,10,Ja,-,-\n"),
            "Identifier|Full name|Email address|Status|Group|" + marks);
  EXPECT_EQ(headings("a,b,c,d,e,f,g,h,z\nTn. 1,Ada,IT,Ab - 3 Tage spät,,10,Ja,-,-\n"
                     "Tn. 2,Alan,IT,Ab,,10,Ja,-,-\n"),
            "Identifier|Full name|c|Status|" + marks);
  EXPECT_EQ(headings("ID,First,Last,Email,Course,Enrolled\nstu1,Ada,L,a@b,IT,2026-09-01 10:00\n"),
            "");

  const std::vector<SubmissionStatus> read =
      read_statuses({{"Remis -  - ", "1 mai", "Oui"},
                     {"Brouillon -  - ", "1 mai", "Non"},
                     {"Remis - Noté", "1 mai", "Oui"},
                     {"Rien - Jusqu'au 4 janvier 2027, 12:00 -  - ", "-", "Oui"},
                     {"Rien - En retard de 2 jours - Jusqu'au 4 janvier 2027, 12:00", "-", "Oui"}});
  EXPECT_THAT(read.at(1).remarks, ElementsAre(HasSubstr("is this a draft?"), HasSubstr("locked")));
  EXPECT_THAT(read.at(2).remarks, IsEmpty());
  EXPECT_EQ(read.at(2).unread, "");
  EXPECT_TRUE(read.at(3).is_awaited);
  EXPECT_FALSE(read.at(4).is_awaited);
}

TEST_F(Platforms, InAnotherLanguageOnlyABlindFolderIsMatchedByItsNumberAlone) {
  put("roster.csv",
      "ID,Status,Bewerter,Bewertung,Bestwertung,Workflow,Änderbar,Abgabe,Bewertet\n"
      "Teilnehmer/in1,Abgegeben -  - ,Tutor,,10,Neu,Ja,-,-\n"
      "Teilnehmer/in2,Abgegeben -  - ,Tutor,,10,Neu,Ja,-,-\n");
  hand_in("class/Teilnehmerin_1_assignsubmission_file/");
  hand_in("class/Team A_2_assignsubmission_file/");
  grade();
  EXPECT_THAT(uploaded(3), ElementsAre("10", ""));
}

TEST_F(Platforms, NothingOfOneMembersIsOnTheGroupsPage) {
  put("roster.csv",
      "ID,Name,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n"
      "Tn. 1,Ada,Ab - Verlängert bis 4.1.2027 12:00 - ,R&D,,10,Ja,1.1.2027 12:00,-\n"
      "Tn. 2,Alan,Ab - ,R&D,,10,Ja,1.1.2027 12:00,-\n");
  hand_in("class/Ramp;D_7_assignsubmission_file/");
  hand_in("late/Alan/");
  grade();
  put("out/rubric.txt", "format = 3\nlate = 10\n");
  add_override("Ada,,late 0,In hospital");
  add_override("Ada,,,Get well");
  grade({"class", "late"});
  EXPECT_THAT(numbers_with_feedback(), ElementsAre("7"));
  EXPECT_THAT(page_in("Ramp;D_7"),
              testing::AllOf(HasSubstr("Total: 10 of 10"), Not(HasSubstr("Get well")),
                             Not(HasSubstr("Verlängert"))));
}

TEST_F(Platforms, ALockedMarkAndAnOpenExtensionAreLeftAlone) {
  put("roster.csv",
      "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified "
      "(submission)\n"
      "Participant 1,Ada,Submitted for grading,,10.00,No,1 May 2026 2:25 AM\n"
      "Participant 2,Alan,No submission - Extension granted until: 4 May 2026 2:25 "
      "AM,,10.00,Yes,-\n");
  hand_in("class/Ada_1_assignsubmission_file/");
  EXPECT_THAT(grade().attention, ElementsAre(HasSubstr("locked"), HasSubstr("an extension")));
  EXPECT_THAT(uploaded(3), ElementsAre("", ""));
  EXPECT_FALSE(fs::exists(at("out/feedback.zip")));
}

TEST_F(Platforms, ADraftIsNotedAndAFewSecondsAreNotLate) {
  use_worksheet("english");
  for (const char* folder : {"Student 8, Jr._10", "Śtudent Ł5_2", "Studënt OFø-4_6"}) {
    hand_in(cat("class/", folder, "_assignsubmission_file/"));
  }
  grade();
  put("out/rubric.txt", "format = 3\nlate = 10\n");
  grade();
  EXPECT_THAT(note_on("Student 8, Jr."), HasSubstr("a draft"));
  EXPECT_THAT(totals(),
              testing::IsSupersetOf({"Student 8, Jr.=10", "Śtudent Ł5=10", "Studënt OFø-4=8"}));
  put("out/rubric.txt", "format = 3\nlate = 10\ngrace = 0\n");
  grade();
  EXPECT_THAT(totals(), testing::Contains("Śtudent Ł5=9"));
}

TEST_F(Platforms, AnAppealAsksForANewWorksheetAndSparesAMarkSetByHand) {
  const auto worksheet = [&](const std::string& first, const std::string& second) {
    put("roster.csv",
        cat("Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n",
            "Participant 1,Ada,", first, ",100.00,-\nParticipant 2,Alan,", second, ",100.00,-\n"));
  };
  worksheet("", "");
  hand_in("class/Ada_1_assignsubmission_file/", false);
  hand_in("class/Alan_2_assignsubmission_file/", false);
  EXPECT_FALSE(grade().roster_may_be_stale);
  EXPECT_FALSE(grade().roster_may_be_stale);
  add_override("Ada,negaposi,7.5,On appeal");
  const Published appeal = grade();
  EXPECT_TRUE(appeal.roster_may_be_stale);
  EXPECT_THAT(appeal.changes, ElementsAre("Ada: negaposi: 0 -> 7.5"));

  worksheet("0.00", "40.00");
  const Published fresh = grade();
  EXPECT_FALSE(fresh.roster_may_be_stale);
  EXPECT_THAT(fresh.attention, ElementsAre(HasSubstr("Alan: the roster has \"40.00\"")));
  EXPECT_THAT(uploaded(2), ElementsAre("75", "40.00"));
  EXPECT_THAT(numbers_with_feedback(), ElementsAre("1"));
}

TEST_F(Platforms, CanvasKeepsItsExcusesItsMarksAndItsOtherAssignments) {
  put("roster.csv",
      "Student,ID,SIS Login ID,Section,Notes,Week 1 (11),Week 2 (12),Current Score\n"
      "    Points Possible,,,,,20.00,20.00,(read only)\n"
      "\"One, Student\",101,s1,A,,,,\n\"Two, Student\",102,s2,A,Ill,EX,7.00,\n"
      "\"Three, Student\",103,s3,A,,18.00,,\n\"Four, Student\",104,s4,A,,N/A,,\n");
  hand_in("class/onestudent_101_901_");
  EXPECT_EQ(grade({"class"}, "Week 1").attention.size(), 3U);
  EXPECT_EQ(read_bytes(at("out/upload.csv")),
            "Student,ID,SIS Login ID,Section,Week 1 (11),Current Score\n"
            "    Points Possible,,,,20.00,(read only)\n"
            "\"One, Student\",101,s1,A,20,\n\"Two, Student\",102,s2,A,EX,\n"
            "\"Three, Student\",103,s3,A,18.00,\n\"Four, Student\",104,s4,A,N/A,\n");
}

TEST_F(Platforms, ACanvasGroupsNameMayEndInANumberAndAFilesStartWithOne) {
  put("roster.csv",
      "Student,ID,Section,Group,Week 1 (11)\nPoints Possible,,,,10\n"
      "Ada,1,A,,\nAlan,12,A,team_1,\nGrace,13,A,team_1,\n");
  hand_in("class/team_1_12_901_");
  put("class/ada_1_12_2026_notes.txt", "");
  grade();
  EXPECT_THAT(totals(), ElementsAre("ada=0", "Alan=10", "Grace=10"));
}

TEST_F(Platforms, AChangedSurnameIsMatchedByItsNumber) {
  put("roster.csv",
      "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
      "Participant 501,Ada Lovelace,,10,-\n");
  hand_in("class/Ada Byron_501_assignsubmission_file/");
  EXPECT_THAT(grade().attention, ElementsAre(HasSubstr("only the number 501")));
  EXPECT_THAT(as_moodle_imports(), ElementsAre(Pair("501", "10")));
}

TEST_F(Platforms, ACanvasClass) {
  put("roster.csv",
      "Student,ID,SIS User ID,Section,Week 1 (71),Week 10 (72),Current Score\n"
      "    Points Possible,,,,5.00,8.00,(read only)\n"
      "\"Lovelace, Ada\",11,s1,A,,7.00,87.5\n"
      "\"Turing, Alan\",12,s2,A,,6.00,75\n"
      "\"Hopper, Grace\",13,s3,A,,EX,0\n"
      "\"Student, Test\",99,,A,,,0\n");
  hand_in("class/lovelaceada_11_901_");
  hand_in("class/studenttest_99_902_");
  put("class/turingalan_12_link.html",
      "<meta http-equiv=\"Refresh\" content=\"0; url=repository\">");
  EXPECT_THAT(grade().no_upload, HasSubstr("Week 1 (71); Week 10 (72)"));
  EXPECT_THAT(grade({"class"}, "Week 1").attention, ElementsAre(HasSubstr("link.html")));
  EXPECT_THAT(totals(), ElementsAre("Hopper, Grace=0", "lovelaceada=10", "turingalan="));
  EXPECT_THAT(as_canvas_imports("Week 1 (71)"),
              ElementsAre(Pair("11", "5"), Pair("12", ""), Pair("13", "0"), Pair("99", "")));
  EXPECT_FALSE(fs::exists(at("out/feedback.zip")));
}

TEST_F(Platforms, CanvassAnonymousFilesAreOneStudents) {
  put("class/anon_Qk7Lp_9002_negaposi.cl", solution("negaposi").kernel.text);
  put("class/anon_Qk7Lp_9003_negaposi.cpp", solution("negaposi").host.text);
  grade();
  EXPECT_THAT(totals(), ElementsAre("anon_Qk7Lp=10"));
}

#endif

}  // namespace
}  // namespace tutor
