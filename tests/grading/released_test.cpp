// What an earlier release stored gives the marks and the score that it gave then, and its hand-out
// and its book can be updated.
#include "common/io/table.hpp"
#include "tests/grading/support.hpp"
#include "tutor/instructor/grading/publish.hpp"
#include "tutor/instructor/grading/queue.hpp"
#include "tutor/instructor/grading/setup.hpp"
#include "tutor/instructor/handout/handout.hpp"
#include "tutor/student/book.hpp"
#include "tutor/student/last_score.hpp"

namespace tutor {
namespace {

const fs::path released = SOURCE_DIR "/tests/released";

std::string grades_of(const Gradebook& book) {
  std::string grades = grades_heading(book);
  for (const Student& student : book.students) {
    grades += grades_row(book, book.transcript(student));
  }
  return grades;
}

void expect_grades(const Gradebook& book, const fs::path& grades) {
  const std::vector<common::TableRow> rows = common::read_table(grades);
  ASSERT_EQ(book.students.size() + 1, rows.size());
  for (size_t i = 0; i < book.students.size(); ++i) {
    // All but the note, as its remarks on copies come from the sources, which are not kept here.
    const std::vector<std::string>& cells = rows[i + 1].cells;
    EXPECT_THAT(grades_row(book, book.transcript(book.students[i])),
                testing::StartsWith(join({cells.begin(), cells.end() - 1}, ",") + ","));
  }
}

// A copy of one of a release's folders, to be written to.
struct OldFolder : TemporaryFolder {
  explicit OldFolder(const fs::path& original) {
    fs::copy(released / original, path(), fs::copy_options::recursive);
  }
};

// Opens a copy of a release's folder of marks, as `grade` does.
struct OldMarks {
  explicit OldMarks(const std::string& release, const std::vector<Delivery>& deliveries = {},
                    const std::function<void(const fs::path&)>& prepare = {})
      : folder(release + "/marks") {
    if (prepare) {
      prepare(folder.path());
    }
    open(deliveries);
  }

  void open(const std::vector<Delivery>& deliveries = {}) {
    book = open_gradebook(the_course(), {folder.path()}, {}, deliveries);
    store_setup(the_course(), {}, book);
  }

  OldFolder folder;
  Gradebook book;
};

TEST(Released, MarksOpenWhole) {
  const std::vector<Delivery> submissions = {{"class", {{"ada"}, {"alan"}}}};
  const OldMarks old("1.0.0", submissions);
  const Gradebook& book = old.book;
  EXPECT_EQ(book.terms.seed, 4711U);
  EXPECT_EQ(grades_of(book),
            "\xEF\xBB\xBFstudent,negaposi,negaposi_fast,total,max,id,name,note\r\n"
            "ada,20,10,30,30,s1,Ada Lovelace,\r\n"
            "alan,18,0,18,30,s2,Alan Turing,\r\n"
            "Grace Hopper,4,0,4,30,s3,Grace Hopper,"
            "\"nothing handed in; negaposi overridden: Shown in the lab\"\r\n");
  EXPECT_THAT(book.transcript(book.students.at(1)).grades.at(0).outcome.html,
              HasSubstr("clReleaseKernel"));
}

TEST(Released, MarksForSpeedOpenWhole) {
  const fs::path marks = released / "1.1.0/marks";
  const std::vector<Delivery> submissions = {
      {"late", {{"fast"}}}};  // The other is known by its results.
  const OldMarks old("1.1.0", submissions);
  const Gradebook& book = old.book;
  EXPECT_EQ(book.terms.seed, 4711U);
  EXPECT_EQ(grades_of(book), read_bytes(marks / "grades.csv"));
  const Outcome slow = book.transcript(book.students.at(2)).grades.at(1).outcome;
  EXPECT_EQ(slow.report.findings.at(0).kind, Kind::too_slow);
  EXPECT_THAT(slow.html, HasSubstr("40.9 times as long"));
}

TEST(Released, PartMarksAndTheRegisterOpenWhole) {
  OldMarks old("1.2.0");
  old.open();  // Now in today's formats.
  const Gradebook& book = old.book;
  EXPECT_EQ(book.terms.target, own_kind);
  expect_grades(book, released / "1.2.0/marks/grades.csv");
  const Transcript second = book.transcript(book.students.at(1));
  EXPECT_THAT(second.grades.at(0).steps.at(0).what, HasSubstr("marked apart"));
  EXPECT_THAT(second.notes, ElementsAre("1 day late"));
  EXPECT_EQ(second.student.submission->moodle_folder, "Student 2_12_assignsubmission_file");
  EXPECT_THAT(book.strays, ElementsAre("notes.txt"));
  EXPECT_EQ(book.known.overridden_work.size(), 1U);
}

TEST(Released, ARepairAndAnEndlessWaitOpenWhole) {
  const OldMarks old("1.3.0");
  const Gradebook& book = old.book;
  EXPECT_EQ(book.terms.seed, 4711U);
  EXPECT_EQ(book.terms.target, "cpu");
  expect_grades(book, released / "1.3.0/marks/grades.csv");
  EXPECT_THAT(book.known.uploaded, testing::Contains(testing::Pair("alan s2", ElementsAre(17))));

  const Transcript alan = book.transcript(book.students.at(1));
  const Grade& near_miss = alan.grades.at(0);
  EXPECT_EQ(near_miss.points(), 14);
  EXPECT_EQ(near_miss.mark.repair, 0U);
  EXPECT_THAT(near_miss.outcome.repairs.at(0).change,
              HasSubstr("+   output[i] = (uchar4)((uchar3)255 - pixel.xyz"));
  EXPECT_TRUE(alan.grades.at(1).is_overridden);

  const Grade waits = book.transcript(book.students.at(2)).grades.at(1);
  EXPECT_EQ(waits.points(), 4);
  EXPECT_EQ(waits.outcome.report.findings.at(0).cause, Cause::endless_wait);
}

TEST(Released, AMarkStandsUntilTheWorkOrTheRulesChangeOrARegrade) {
  OldMarks old("1.2.0", {}, [](const fs::path& marks) {
    write_bytes(marks / "sources/negaposi/Student 2/negaposi.cl", "as it was graded");
  });
  const OutFolder out = old.book.out;
  const auto queued = [&](Redo redo = Redo::none) {
    old.open();
    return enqueue(the_course(), old.book, *old.book.students.at(1).submission, redo).size();
  };
  const auto points = [&] {
    return old.book.transcript(old.book.students.at(1)).grades.at(0).points();
  };
  EXPECT_EQ(queued(), 0U);
  EXPECT_EQ(points(), 9.69);
  EXPECT_EQ(queued(Redo::of_other_builds), 1U);

  const std::string rubric = read_bytes(out.rubric());
  write_bytes(out.rubric(), replace_all(rubric, "points = 20", "points = 40"));
  EXPECT_EQ(queued(), 0U);
  EXPECT_EQ(points(), 19.39);
  write_bytes(out.rubric(), rubric + "memory = 40\n");
  EXPECT_EQ(queued(), 1U);
  write_bytes(out.rubric(), rubric);
  write_bytes(out.sources("negaposi", "Student 2") / "negaposi.cl", "handed in again");
  EXPECT_EQ(queued(), 1U);
  EXPECT_THAT(EarlierMarks(out.grades()).changes_in(old.book.transcript(old.book.students.at(1))),
              testing::Contains("Student 2: negaposi: 9.69 -> no mark"));
}

TEST(Released, TheMarksThatItUploadedAreStillOurs) {
  const OldMarks old("1.2.0", {}, [](const fs::path& marks) {
    for (const char* file : {"roster.csv", "upload.csv"}) {
      write_bytes(marks / file,
                  "ID,Name,Grade\ns2,Student 2,15.99\ns3,Student 3,10.23\ns4,Student 4,7\n");
    }
    write_bytes(marks / "overrides.csv", empty_overrides());
  });
  EXPECT_THAT(old.book.known.uploaded,
              ElementsAre(testing::Pair("Student 2 s2", ElementsAre(15.99)),
                          testing::Pair("Student 3 s3", ElementsAre(10.23))));
}

TEST(Released, AHandoutOfTheThirdReleaseIsUpdated) {
  const OldFolder folder("1.2.0/handout");
  const fs::path& course = folder.path();
  fs::rename(course / "tutor/cli/probe.cpp.txt", course / "tutor/cli/probe.cpp");
  const std::string host = read_bytes(released / "1.2.0/work/matmul.cpp.txt");
  write_bytes(course / "exercises/30_matmul/matmul.cpp", host);
  const HandoutResult result = write_handout(the_course(), {course, {"matmul"}, {}, {}, true});
  EXPECT_THAT(result.kept, IsEmpty());
  EXPECT_THAT(result.earlier, ElementsAre("exercises/30_matmul/matmul.cpp"));
  EXPECT_FALSE(fs::exists(course / "tutor/cli/probe.cpp"));
  EXPECT_EQ(read_bytes(course / "cmake/Simulator.cmake"),
            read_bytes(SOURCE_DIR "/cmake/Simulator.cmake"));
  EXPECT_EQ(read_bytes(course / "exercises/30_matmul/matmul.cpp"), host);
}

TEST(Released, AHandoutIsUpdated) {
  const OldFolder folder("1.1.0/handout");
  const fs::path& course = folder.path();
  write_bytes(course / ".gitignore", "edited");
  const HandoutResult result = write_handout(the_course(), {course, {"mirror"}, {}, {}, true});
  EXPECT_EQ(result.exercises.size(), 3U);
  EXPECT_THAT(result.kept, ElementsAre(".gitignore"));
  EXPECT_EQ(read_bytes(course / "environment.yml"), read_bytes(SOURCE_DIR "/environment.yml"));
  EXPECT_FALSE(fs::exists(course / "tutor/views/json.hpp"));
  EXPECT_THAT(read_bytes(course / "exercises/03_mirror/hints.md"),
              testing::AllOf(HasSubstr("## Hint 2"), Not(HasSubstr("## Hint 3"))));
}

TEST(Released, AHandoutWithReadingsAndABookIsUpdated) {
  const OldFolder folder("1.3.0/handout");
  const HandoutResult result = write_handout(the_course(), {folder.path(), {"pow2"}, {}, {}, true});
  EXPECT_EQ(result.exercises.size(), 3U);
  EXPECT_THAT(result.kept, IsEmpty());
  EXPECT_FALSE(fs::exists(folder.path() / "book"));  // This update asks for none.
  const Course handout = load_course(folder.path());
  EXPECT_EQ(handout.hints_allowed, 2);
  EXPECT_TRUE(handout.has("scan_fast"));
}

TEST(Released, APublishedBookIsReplaced) {
  const OldFolder folder("1.3.0/book");
  const fs::path script = "_static/documentation_options.js";
  publish_book({{script, {"new"}}}, folder.path());
  EXPECT_EQ(read_bytes(folder.path() / script), "new");
  EXPECT_FALSE(fs::exists(folder.path() / "_static/plus.png"));
}

TEST(Released, TheLastScoreIsShown) {
  const TemporaryFolder folder;
  write_bytes(folder.path() / ".cltutor/profiles/scan_fast.json",
              read_bytes(released / "1.3.0/profiles/scan_fast.json"));
  ProfileReport report;
  report.subject = "scan_fast";
  report.score = {{"bytes_loaded"}, {"store_sectors"}, {"barriers"}};
  exchange_with_last_score({folder.path()}, 1, report);
  const auto was = [](Count count) { return testing::Field(&ScoreRow::last_run, count); };
  EXPECT_THAT(report.score, ElementsAre(was(132096), was(4128), was(512)));
}

}  // namespace
}  // namespace tutor
