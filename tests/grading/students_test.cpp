// The roster and the overrides.
#include "tests/grading/support.hpp"
#include "tutor/instructor/grading/overrides.hpp"

namespace tutor {
namespace {

class Students : public InFolder {
 protected:
  // "name|id", with "|absent" or "|flag" where that applies.
  std::vector<std::string> listed(const std::string& roster,
                                  const std::vector<Submission>& submissions) const {
    std::vector<std::string> lines;
    for (const Student& student : list_students(submissions, Roster(put("roster.csv", roster)))) {
      lines.push_back(cat(student.name, "|", student.id(), student.submission ? "" : "|absent",
                          student.flag.empty() ? "" : "|flag"));
    }
    return lines;
  }

  std::vector<Override> overrides(const std::string& text) const {
    const fs::path file = put("overrides.csv", text);
    return resolve_overrides(read_overrides(file), file, the_course(),
                             {{"Ada Lovelace", std::nullopt, Person{"Ada Lovelace", "s1"}}},
                             {{"mirror"}});
  }
};

TEST_F(Students, ARosterAsExcelSavesItInEurope) {
  EXPECT_THAT(listed("Autumn term;;\r\nSurname;First name;Student ID\r\nN\xFA\xF1"
                     "ez;Zo\xEB;007\r\nTuring;Alan;8\r\n;;\r\n",
                     {{"Zoe\xCC\x88 Nunez"}, {"stranger"}}),
              ElementsAre("Alan Turing|8|absent", "stranger||flag", "Zoe\xCC\x88 Nunez|007"));
}

TEST_F(Students, CanvassGradebook) {
  EXPECT_THAT(listed("\xEF\xBB\xBFStudent,ID,SIS User ID,SIS Login ID\n    Points Possible,,,\n"
                     "\"Lovelace, Ada\",11,s1,al\n\"Lovelace, Ada\",12,s2,al2\n",
                     {{"lovelaceada", "12"}}),
              ElementsAre("Lovelace, Ada|s1|absent", "lovelaceada|s2"));
}

TEST_F(Students, MoodlesWorksheetWithNamesakes) {
  EXPECT_THAT(
      listed("Identifier,Full name,ID number\nParticipant 11,Li Wei,s1\nParticipant 12,Li Wei,s2\n",
             {{"Li Wei (11)", "11"}, {"Li Wei (12)", "12"}}),
      ElementsAre("Li Wei (11)|s1", "Li Wei (12)|s2"));
}

TEST_F(Students, FoldersNamedByIdOrLogin) {
  EXPECT_THAT(listed("name,id,email\nAda,s1,al@example.org\nAlan,s2,at@example.org\n",
                     {{"al"}, {"s2"}, {"at"}}),
              ElementsAre("al|s1", "at|s2|flag", "s2|s2|flag"));
}

TEST_F(Students, WhatPeopleAddToARosterChangesNothing) {
  for (const char* roster : {
           "Name,ID\nAda Lovelace,11\nAlan Turing,12\nTotal,2\n",
           "```\nName,ID\n---,---\nAda Lovelace,11\nAlan Turing,12\n```\n",
           "Name:,OpenCL\nTerm:,Autumn\nName,ID\nAda Lovelace,11\nAlan Turing,12\n",
           "Name,ID\nAda Lovelace,11\n\nID,Name\n12,Alan Turing\n11,Ada Lovelace\n",
           "#,Name,ID\n1,Ada Lovelace,11\n2,Alan Turing,12\n#3,Grace Hopper,13\n#,,\n",
           "#;Name;ID\n1;Ada Lovelace;11\n2;Alan Turing;12\n",
           "Name,ID\nAda Lovelace,11.0\nAlan\u00a0 Turing,12.0\n",
           "Name,ID\nAda Lovelace,11\n\"Alan\nTuring\",12\n",
       }) {
    EXPECT_THAT(listed(roster, {{"11"}}), ElementsAre("11|11", "Alan Turing|12|absent")) << roster;
  }
}

TEST_F(Students, ANameThatIsAlsoAHeadingIsStillAName) {
  EXPECT_THAT(listed("Name\nSid\nName\nAda\n", {{"Sid"}}), ElementsAre("Ada||absent", "Sid|"));
  EXPECT_THAT(listed("Name,Role\nSid,Student\n", {{"Sid"}}), ElementsAre("Sid|"));
}

TEST_F(Students, ARowThatMayBeMisreadNeedsAttention) {
  const Roster roster(put("roster.csv", "Name,ID\nAda,1.23457E+11\nTuring, Alan,12\n"));
  const std::vector<Submission> submissions = {{"Ada"}};
  const std::vector<Student> students = list_students(submissions, roster);
  EXPECT_THAT(students.at(0).flag, HasSubstr("line 2 of the roster has the ID 1.23457E+11"));
  EXPECT_THAT(students.at(1).flag, HasSubstr("line 3 of the roster has more cells"));
}

TEST_F(Students, ARosterWithoutHeadingsIsRefused) {
  EXPECT_THAT(failure_of([&] { listed("Ada,1\nAlan,2\n", {}); }), HasSubstr("a row of headings"));
}

TEST_F(Students, AnOverrideNamesAStudentByNameOrId) {
  for (const char* row :
       {"ada lovelace,mirror,7.5,late, but ill", "s1,03,\"7,5\",\"late, but ill\""}) {
    const Override found = overrides(empty_overrides() + row).at(0);
    EXPECT_EQ(found.student + found.exercise, "Ada Lovelacemirror");
    EXPECT_EQ(found.amount, 7.5);
    EXPECT_EQ(found.reason, "late, but ill");
  }
}

TEST_F(Students, OverridesMayHaveTheirColumnsInAnyOrder) {
  const Override found = overrides("Reason;Points;Student;Exercise\nwhy;8,5;s1;Mirror\n").at(0);
  EXPECT_EQ(found.exercise, "mirror");
  EXPECT_EQ(found.amount, 8.5);
}

TEST_F(Students, IdsUnderOtherHeadings) {
  for (const char* roster : {"Name,Student No.\nAda Lovelace,11\n",
                             "OrgDefinedId,Last Name,First Name\n#11,Lovelace,Ada\n"}) {
    EXPECT_THAT(listed(roster, {{"Ada Lovelace"}}), ElementsAre("Ada Lovelace|11")) << roster;
  }
}

TEST_F(Students, TheNumberComesBeforeTheName) {
  const std::string roster =
      "Identifier,Full name\nParticipant 501,Ada King\nParticipant 502,Alan Turing\n";
  EXPECT_THAT(listed(roster, {{"Ada Lovelace", "501"}, {"Participant (502)", "502"}}),
              ElementsAre("Ada Lovelace|Participant 501", "Participant (502)|Participant 502"));
  EXPECT_THAT(listed(roster, {{"Alan Turing", "501"}}), testing::Contains("Alan Turing||flag"));
}

TEST_F(Students, AFaultyOverrideIsRefusedWithItsLine) {
  const auto failure = [&](const std::string& rows) {
    return failure_of([&] { overrides(empty_overrides() + rows); });
  };
  EXPECT_THAT(failure("s1,mirror,7"),
              HasSubstr("line 3: expected a student, an exercise, the points and a reason"));
  EXPECT_THAT(failure("s9,mirror,7,why"), HasSubstr("no student \"s9\""));
  EXPECT_THAT(failure("s1,mirror,75,why"), HasSubstr("only 10 points"));
  EXPECT_THAT(failure("s1,mirror,seven,why"), HasSubstr("not a number"));
  EXPECT_THAT(failure("s1,mirror,8,5,why"), HasSubstr("line 3: the comma in 8,5"));
  EXPECT_THAT(failure("s1,sobel,8,why"), HasSubstr("line 3: sobel is not graded in this run"));
  EXPECT_THAT(failure("s1,mirror,7,why\ns1,mirror,8,why"), HasSubstr("line 4: an earlier row"));
  EXPECT_THAT(failure_of([&] { overrides("# format 2\n"); }), HasSubstr("newer cltutor"));
}

}  // namespace
}  // namespace tutor
