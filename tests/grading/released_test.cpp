// What an earlier release stored gives the marks that it gave then.
#include "tests/grading/support.hpp"
#include "tutor/grading/grades_csv.hpp"
#include "tutor/grading/setup.hpp"

namespace tutor {
namespace {

TEST(Released, MarksOpenWhole) {
  const std::vector<Submission> submissions = {{"ada"}, {"alan"}};
  const Gradebook book =
      open_gradebook(the_course(), {SOURCE_DIR "/tests/released/1.0.0/marks"}, {}, submissions);
  EXPECT_EQ(book.terms.seed, 4711U);
  std::string grades = grades_heading(book);
  for (const Student& student : book.students) {
    grades += grades_row(book, book.transcript(student));
  }
  EXPECT_EQ(grades,
            "\xEF\xBB\xBFstudent,negaposi,negaposi_fast,total,max,id,name,note\r\n"
            "ada,20,10,30,30,s1,Ada Lovelace,\r\n"
            "alan,18,0,18,30,s2,Alan Turing,\r\n"
            "Grace Hopper,4,0,4,30,s3,Grace Hopper,"
            "\"nothing handed in; negaposi overridden: Shown in the lab\"\r\n");
  EXPECT_THAT(book.transcript(book.students.at(1)).grades.at(0).outcome.html,
              HasSubstr("clReleaseKernel"));
}

}  // namespace
}  // namespace tutor
