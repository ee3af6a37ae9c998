#include "tutor/judging/marks.hpp"

#include "tests/speed/support.hpp"
#include "tutor/base/text.hpp"
#include "tutor/instructor/grading/gradebook.hpp"

namespace tutor {
namespace {

std::vector<ExerciseRubric> rubrics_from(const std::string& text) {
  const Course& course = the_course();
  const TemporaryFolder folder;
  write_bytes(folder.path() / "rubric.txt", text);
  return Rubric(course, folder.path() / "rubric.txt")
      .resolve(course, course.select({"sobel", "sobel_fast"}));
}

Outcome right_but(const Findings& findings, bool timed) {
  const Status status =
      findings.empty() || !is_error(findings[0].kind) ? Status::passed : Status::failed;
  Outcome outcome = {{"sobel_fast", status, {{"interior", true}, {"border", true}}, findings}};
  outcome.report.memory_checked = outcome.report.releases_checked = true;
  if (timed) {
    outcome.report.speed = Speed{"4096x4096", 1 << 27, {20, 19, 5, 5, 6, 1}, 15};
  }
  return outcome;
}

TEST(SpeedMarks, AreHalfOfAFastExerciseByDefault) {
  const ExerciseRubric rubric = rubrics_from("format = 1\n").at(1);
  EXPECT_EQ(grade_for(rubric, right_but({}, true)).points(), 10);
  EXPECT_EQ(grade_for(rubric, right_but({{Kind::too_slow}}, true)).points(), 5);
  EXPECT_EQ(grade_for(rubric, right_but({{Kind::wrong_output}}, false)).points(), 5);
}

TEST(SpeedMarks, NeedAttentionIfARepairHasNoTiming) {
  Outcome outcome = right_but({{Kind::wrong_output}}, false);
  outcome.report.stages.front().passed = false;
  outcome.repairs = {
      {"one small edit", 1, right_but({{Kind::not_checked, Cause::machine_busy}}, false).report}};
  EXPECT_TRUE(contains(grade_for(rubrics_from("format = 3\n").at(1), outcome).flag,
                       "with one small edit the results are right, but speed could not"));
  EXPECT_TRUE(outcome.was_disturbed());
}

TEST(SpeedMarks, NeedAttentionIfThereIsNoTiming) {
  const Outcome busy = right_but({{Kind::not_checked}}, false);
  const Grade grade = grade_for(rubrics_from("format = 1\n").at(1), busy);
  EXPECT_FALSE(grade.points());
  EXPECT_TRUE(contains(grade.flag, "speed"));
  EXPECT_EQ(grade_for(rubrics_from("format = 1\nspeed = 0\n").at(1), busy).points(), 10);
}

TEST(SpeedMarks, FollowTheCountsOfAGpuKernelThatWasNotTimed) {
  const ExerciseRubric rubric = rubrics_from("format = 1\n").at(1);
  const auto stored = [](Outcome outcome) {
    outcome.report.counts_checked = true;
    const TemporaryFolder folder;
    write_outcomes(folder.path() / "ada.json", {outcome});
    return read_outcomes(folder.path() / "ada.json").at(0);
  };
  EXPECT_EQ(grade_for(rubric, stored(right_but({}, false))).points(), 10);
  for (const bool timed : {false, true}) {
    const Outcome wasteful = stored(right_but({{Kind::inefficient}}, timed));
    EXPECT_TRUE(wasteful.report.is_right());
    EXPECT_EQ(grade_for(rubric, wasteful).points(), 5);
  }
}

TEST(SpeedMarks, BelongToFastExercisesAlone) {
  const std::vector<ExerciseRubric> rubrics = rubrics_from("format = 1\n[default]\nspeed = 25\n");
  EXPECT_EQ(rubrics.at(0).speed, 0);
  EXPECT_EQ(rubrics.at(1).speed, 25);
  EXPECT_EQ(rubrics_from(rubric_text(rubrics)).at(1).speed, 25);
  EXPECT_THROW(rubrics_from("format = 1\n[sobel]\nspeed = 25\n"), std::runtime_error);
}

TEST(SpeedMarks, SurviveBeingStored) {
  const TemporaryFolder folder;
  write_outcomes(folder.path() / "ada.json", {right_but({}, true)});
  const Outcome stored = read_outcomes(folder.path() / "ada.json").at(0);
  EXPECT_EQ(stored.report.speed.value_or(Speed()).percent_of_copy(), 25);
  EXPECT_EQ(grade_for(rubrics_from("format = 1\n").at(1), stored).points(), 10);
}

}  // namespace
}  // namespace tutor
