// The rubric, and the points that a report earns under it.
#include "tutor/judging/marks.hpp"

#include "tests/grading/support.hpp"
#include "tutor/judging/slips.hpp"

namespace tutor {
namespace {

class Marks : public InFolder {
 protected:
  ExerciseRubric rubric(const std::string& name, const std::string& text = "format = 1") const {
    return Rubric(the_course(), put("rubric.txt", text))
        .resolve(the_course(), {the_course().find(name)})[0];
  }

  // With the first `stages` stages passed.
  static ExerciseReport report(const ExerciseRubric& rubric, size_t stages,
                               const std::vector<Kind>& kinds = {}) {
    const bool passed = stages == rubric.stages.size() && kinds.empty();
    ExerciseReport result = {rubric.name, passed ? Status::passed : Status::failed, {}, {}, true,
                             true};
    for (const StageWeight& stage : rubric.stages) {
      result.stages.push_back({stage.name, result.stages.size() < stages});
    }
    for (const Kind kind : kinds) {
      result.findings.push_back({kind});
    }
    return result;
  }

  double points(const std::string& name, size_t stages, const std::vector<Kind>& kinds = {}) const {
    return mark(rubric(name), report(rubric(name), stages, kinds)).points;
  }
};

TEST_F(Marks, EachShareIsLostByItsOwnFaults) {
  EXPECT_EQ(points("mirror", 2), 10);
  EXPECT_EQ(points("mirror", 2, {Kind::not_portable}), 10);
  EXPECT_EQ(points("mirror", 2, {Kind::leak}), 9);
  EXPECT_EQ(points("mirror", 2, {Kind::data_race}), 8);
  EXPECT_EQ(points("mirror", 2, {Kind::out_of_bounds, Kind::leak}), 7);
}

TEST_F(Marks, NoErrorLeavesFullMarks) {
  const ExerciseRubric mirror = rubric("mirror");
  for (int kind = 0; is_error(static_cast<Kind>(kind)); ++kind) {
    EXPECT_LT(mark(mirror, report(mirror, 2, {static_cast<Kind>(kind)})).points, 10) << kind;
  }
}

TEST_F(Marks, SafetyAndCleanUpCountAsFarAsResultsAreRight) {
  EXPECT_EQ(points("mirror", 1, {Kind::wrong_output}), 5);
  EXPECT_EQ(points("mirror", 0, {Kind::wrong_output}), 0);
}

TEST_F(Marks, CallsThatMerelySucceedEarnLittle) {
  EXPECT_EQ(points("pow2", 5, {Kind::wrong_output}), 2.33);
}

TEST_F(Marks, NothingWithoutAKernelOrTheTechnique) {
  EXPECT_EQ(points("pow2", 6, {Kind::no_kernel}), 0);
  EXPECT_EQ(points("mirror", 2, {Kind::technique_missing}), 0);
}

TEST_F(Marks, ACheckThatDidNotRunIsNamed) {
  ExerciseReport unseen = report(rubric("mirror"), 2);
  unseen.memory_checked = false;
  EXPECT_THAT(mark(rubric("mirror"), unseen).unchecked, ElementsAre("memory safety"));
  const Mark without = mark(rubric("mirror", "format = 1\nmemory = 0"), unseen);
  EXPECT_THAT(without.unchecked, IsEmpty());
  EXPECT_EQ(without.points, 10);
}

TEST_F(Marks, AnExercisesSectionBeatsTheDefault) {
  const ExerciseRubric custom =
      rubric("mirror",
             "format = 1\r\n[03_mirror]\r\npoints = 20  # harder\r\n"
             "stage horizontal = 3\r\nstage vertical = 1\r\n"
             "[default]\r\npoints = 5\r\nresults = 0,5\r\nmemory = 0.5\r\ncleanup = 0");
  EXPECT_EQ(mark(custom, report(custom, 1, {Kind::out_of_bounds})).points, 7.5);
  EXPECT_EQ(rubric_text({rubric("mirror", rubric_text({custom}))}), rubric_text({custom}));
}

TEST_F(Marks, AnEditOfTheGeneratedRubricCounts) {
  const std::string generated = rubric_text({rubric("mirror", "format = 2")});
  EXPECT_EQ(rubric("mirror", generated + "[default]\npoints = 25\n").points, 25);
  EXPECT_EQ(rubric("mirror", generated + "points\u00a0=\u00a025\n").points, 25);
  const std::string priced = replace_all(generated, "# slip both_axes = 50", "slip both_axes = 10");
  EXPECT_EQ(rubric("mirror", priced).price_of("both_axes"), 10);
  EXPECT_EQ(rubric("mirror", priced).price_of("wrong_axis"), 50);
}

TEST_F(Marks, AnUninitialisedVariableCostsMemorySafety) {
  ExerciseReport lucky = report(rubric("negaposi"), 2, {Kind::wrong_output});
  lucky.findings[0].cause = Cause::uninitialised_variable;
  EXPECT_EQ(mark(rubric("negaposi"), lucky).points, 8);
  EXPECT_EQ(mark(rubric("negaposi", "format = 1\nmemory = 0"), lucky).points, 10);
}

TEST_F(Marks, ASlipEarnsItsPrice) {
  const auto with_slip = [&](const std::string& text, size_t stages) {
    const ExerciseRubric mirror = rubric("mirror", text);
    Trial trial = {report(mirror, stages, {Kind::wrong_output}), report(mirror, 2)};
    trial.report.findings[0].cause = Cause::known_mistake;
    trial.report.findings[0].mistake = "both_axes";
    return mark(mirror, trial).points;
  };
  EXPECT_EQ(with_slip("format = 2", 0), 5);
  EXPECT_EQ(with_slip("format = 2", 1), 7.5);
  EXPECT_EQ(with_slip("format = 2\n[mirror]\nstage horizontal = 30", 1), 8);
  EXPECT_EQ(with_slip("format = 2\n[mirror]\nslip both_axes = 90", 0), 9);
  EXPECT_EQ(with_slip("format = 1", 0), 0);
}

TEST_F(Marks, ASlipIsGrantedByExpectingItsResults) {
  const Spec spec = the_course().spec(the_course().find("negaposi"), 1);
  const Case& right = spec.stages[0].cases[0];
  const Case granted = spec_granting(spec, "alpha_lost").value().stages[0].cases[0];
  EXPECT_TRUE(granted.expect(granted).accepts(right.mistakes[1].result(right)));
  EXPECT_FALSE(granted.expect(granted).accepts(right.expect(right).grid));
  EXPECT_FALSE(spec_granting(spec, "no_such_slip"));
}

TEST_F(Marks, AFaultyRubricIsRefusedWithItsLine) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"points = 3", "line 1: a rubric starts with"},
           {"format = 3", "newer cltutor"},
           {"format = 1\n[mirrror]", "line 2: There is no exercise"},
           {"format = 1\n\npoints = -1", "line 3: expected"},
           {"format = 1\npoints = nan", "line 2: expected"},
           {"format = 1\n[mirror]\nstage diagonal = 1", "stage horizontal, stage vertical"},
           {"format = 2\nlate = 120", "line 2: late is a percentage"},
           {"format = 2\n[mirror]\nslip typo = 10", "slip unfinished_read, slip wrong_axis"},
           {"format = 2\npoints = 5\npoints = 6", "line 3: this would undo line 2"},
           {"format = 1\n[mirror]\npoints = 10\n[default]\npoints = 25", "line 5: this has no"},
           {"format = 1\nresults = 0", "count for nothing"}}) {
    const std::string& faulty = text;
    EXPECT_THAT(failure_of([&] { rubric("mirror", faulty); }), HasSubstr(message));
  }
}

}  // namespace
}  // namespace tutor
