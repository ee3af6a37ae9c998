// The rubric, and the points that a report earns under it.
#include "tutor/grading/marks.hpp"

#include "tests/grading/support.hpp"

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
  for (int kind = 0; is_error(static_cast<Kind>(kind)); ++kind) {
    // These fail a stage, or are about speed.
    const std::vector<Kind> others = {Kind::compile_error,    Kind::kernel_build_error,
                                      Kind::unwritten_output, Kind::wrong_output,
                                      Kind::timeout,          Kind::too_slow};
    if (std::count(others.begin(), others.end(), static_cast<Kind>(kind)) == 0) {
      EXPECT_LT(points("mirror", 2, {static_cast<Kind>(kind)}), 10) << kind;
    }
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

TEST_F(Marks, AFaultyRubricIsRefusedWithItsLine) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"points = 3", "line 1: a rubric starts with"},
           {"format = 2", "newer cltutor"},
           {"format = 1\n[mirrror]", "line 2: There is no exercise"},
           {"format = 1\n\npoints = -1", "line 3: expected"},
           {"format = 1\npoints = nan", "line 2: expected"},
           {"format = 1\n[mirror]\nstage diagonal = 1", "stage horizontal, stage vertical"},
           {"format = 1\nresults = 0", "count for nothing"}}) {
    const std::string& faulty = text;
    EXPECT_THAT(failure_of([&] { rubric("mirror", faulty); }), HasSubstr(message));
  }
}

}  // namespace
}  // namespace tutor
