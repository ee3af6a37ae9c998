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
    unpack(at("out/feedback.zip"), at("feedback"), allowance, [&](const ArchiveEntry& entry) {
      const std::string path = entry.path;
      std::smatch part;
      EXPECT_TRUE(std::regex_match(
          path, part, std::regex(R"([^_]+_(\d+)_assignsubmission_file_?/feedback\.html)")))
          << path;
      numbers.push_back(part[1]);
      return false;
    });
    std::sort(numbers.begin(), numbers.end());
    return numbers;
  }

  // Canvas's lib/gradebook_importer.rb wants its own first headings, and takes any other column
  // without an assignment's number for a new assignment.
  ImportedMarks as_canvas_imports(const std::string& assignment) const {
    const std::vector<common::TableRow> rows = common::read_table(at("out/upload.csv"));
    const Cells& headings = rows.at(0).cells;
    EXPECT_THAT(headings, ElementsAre("Student", "ID", "SIS User ID", "Section", "Week 1 (71)",
                                      "Week 10 (72)", "Current Score"));
    EXPECT_EQ(rows.at(1).cells.at(0), "Points Possible");
    ImportedMarks marks;
    for (size_t i = 2; i < rows.size(); ++i) {
      marks[rows[i].cells.at(1)] = rows[i].cells.at(
          std::find(headings.begin(), headings.end(), assignment) - headings.begin());
    }
    return marks;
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

TEST_F(Platforms, AMoodleClassInGroups) {
  put("roster.csv",
      "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n"
      "Participant 501,Ada Lovelace,Team A,,20,-\n"
      "Participant 502,Alan Turing,Team A,,20,-\n"
      "Participant 503,Grace Hopper,Team B,,20,-\n"
      "Participant 504,Edsger Dijkstra,Team B,,20,-\n");
  hand_in("class/Team A_17_assignsubmission_file/");
  hand_in("class/Team B-Grace Hopper_503_assignsubmission_file_/");
  EXPECT_THAT(grade().attention, IsEmpty());
  add_override("Team A,negaposi,deduct 1,No report");
  grade();
  EXPECT_THAT(as_moodle_imports(), ElementsAre(Pair("501", "18"), Pair("502", "18"),
                                               Pair("503", "20"), Pair("504", "20")));
  EXPECT_THAT(numbers_with_feedback(), ElementsAre("501", "502", "503", "504"));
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
  EXPECT_THAT(as_canvas_imports("Week 10 (72)"), ElementsAre(Pair("11", "7.00"), Pair("12", "6.00"),
                                                             Pair("13", "EX"), Pair("99", "")));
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
