// The rubric, and the points that a report earns under it.
#include "tutor/judging/marks.hpp"

#include "tests/grading/support.hpp"

namespace tutor {
namespace {

class Marks : public InFolder {
 protected:
  ExerciseRubric rubric(const std::string& name, const std::string& text = "format = 3") const {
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
    return mark(rubric(name), report(rubric(name), stages, kinds)).points();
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
    EXPECT_LT(mark(mirror, report(mirror, 2, {static_cast<Kind>(kind)})).points(), 10) << kind;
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
  EXPECT_EQ(without.points(), 10);
}

TEST_F(Marks, AnExercisesSectionBeatsTheDefault) {
  const ExerciseRubric custom =
      rubric("mirror",
             "format = 1\r\n[03_mirror]\r\npoints = 20  # harder\r\n"
             "stage horizontal = 3\r\nstage vertical = 1\r\n"
             "[default]\r\npoints = 5\r\nresults = 0,5\r\nmemory = 0.5\r\ncleanup = 0");
  EXPECT_EQ(mark(custom, report(custom, 1, {Kind::out_of_bounds})).points(), 7.5);
  EXPECT_EQ(rubric_text({rubric("mirror", rubric_text({custom}))}), rubric_text({custom}));
}

TEST_F(Marks, AnEditOfTheGeneratedRubricCounts) {
  const std::string generated = rubric_text({rubric("mirror")});
  EXPECT_EQ(rubric("mirror", generated + "[default]\npoints = 25\n").points, 25);
  EXPECT_EQ(rubric("mirror", generated + "points\u00a0=\u00a025\n").points, 25);
}

TEST_F(Marks, AnUninitialisedVariableCostsMemorySafety) {
  ExerciseReport lucky = report(rubric("negaposi"), 2, {Kind::wrong_output});
  lucky.findings[0].cause = Cause::uninitialised_variable;
  EXPECT_EQ(mark(rubric("negaposi"), lucky).points(), 8);
  EXPECT_EQ(mark(rubric("negaposi", "format = 3\nmemory = 0"), lucky).sum(), 10);
}

TEST_F(Marks, AFaultOfOneScheduleCostsMemorySafetyAndNotOnlySpeed) {
  const ExerciseRubric scan = rubric("scan_fast");
  for (const auto& [kind, cause] : {std::pair(Kind::timeout, Cause::endless_wait),
                                    std::pair(Kind::wrong_output, Cause::depends_on_schedule)}) {
    ExerciseReport lucky = report(scan, scan.stages.size(), {kind});
    const double without_speed = mark(scan, lucky).sum();
    lucky.findings[0].cause = cause;
    EXPECT_LT(mark(scan, lucky).sum(), without_speed);
  }
}

TEST_F(Marks, ARepairGivesBackItsPartAndStopsAtFourFifths) {
  const auto repaired = [&](size_t stages, const std::vector<Kind>& left, double kept = 1,
                            const std::string& text = "format = 3") {
    const ExerciseRubric mirror = rubric("mirror", text);
    return mark(mirror, report(mirror, stages, {Kind::wrong_output}),
                {{"it", kept, report(mirror, 2, left)}, {"a worse one", 1, report(mirror, 0)}})
        .points();
  };
  EXPECT_EQ(repaired(0, {}), 6);
  EXPECT_EQ(repaired(1, {}), 8);
  EXPECT_EQ(repaired(0, {Kind::leak}), 5.4);
  EXPECT_EQ(repaired(0, {}, 0.75), 4.5);
  EXPECT_EQ(repaired(0, {Kind::no_kernel}), 0);
  EXPECT_EQ(repaired(1, {Kind::no_kernel}), 5) << "No mark is lowered.";
  EXPECT_EQ(repaired(0, {}, 1, "format = 3\nnear_miss = 100"), 8);
  EXPECT_EQ(repaired(1, {}, 1, "format = 3\n[mirror]\nstage horizontal = 90"), 9);
}

TEST_F(Marks, AFastExerciseIsMarkedInATeachersOrder) {
  const ExerciseRubric fast = rubric("columnsum_fast");
  const auto earned = [&](size_t stages, const std::vector<Kind>& kinds,
                          const std::optional<std::vector<Kind>>& after_one_edit) {
    const auto counted = [&](size_t passed, const std::vector<Kind>& found) {
      ExerciseReport result = report(fast, passed, found);
      result.counts_checked = passed == fast.stages.size();
      return result;
    };
    std::vector<Repair> repairs;
    if (after_one_edit) {
      repairs.push_back({"one small edit", 1, counted(fast.stages.size(), *after_one_edit)});
    }
    return mark(fast, counted(stages, kinds), repairs).points();
  };
  const size_t all = fast.stages.size();
  const std::vector<Kind> none;
  EXPECT_EQ(earned(all, none, std::nullopt), 10);
  EXPECT_EQ(earned(all, {Kind::data_race}, none), 8);
  EXPECT_EQ(earned(all, {Kind::out_of_bounds}, std::nullopt), 8);
  EXPECT_EQ(earned(1, {Kind::wrong_output}, none), 7);
  EXPECT_EQ(earned(0, {Kind::kernel_build_error}, none), 6);
  EXPECT_EQ(earned(0, {Kind::out_of_bounds, Kind::crash}, none), 6);
  EXPECT_EQ(earned(all, {Kind::inefficient}, std::nullopt), 5);
  EXPECT_EQ(earned(0, {Kind::kernel_build_error}, std::vector{Kind::inefficient}), 3);
  EXPECT_EQ(earned(all, {Kind::no_kernel}, none), 0);
}

TEST_F(Marks, AnOlderRubricIsMigratedAsItIsRead) {
  const auto near_miss = [&](const std::string& text) { return rubric("mirror", text).near_miss; };
  EXPECT_EQ(near_miss("format = 1"), 0);
  EXPECT_EQ(near_miss("format = 1\nnear_miss = 30"), 30);
  EXPECT_EQ(near_miss("format = 2\nslip = 50\nhalves = 80\n[mirror]\nslip both_axes = 50"), 60);
  EXPECT_EQ(near_miss("format = 2\nslip = 40"), 40);
  EXPECT_EQ(near_miss("format = 2\nslip = 0\n[mirror]\nslip = 50"), 60);
  EXPECT_EQ(near_miss("format = 2\nslip = 40\nnear_miss = 70"), 70);
  const fs::path priced = put("old.txt", "format = 2\nhalves = 70\n[mirror]\nslip both_axes = 10");
  EXPECT_THAT(Rubric(the_course(), priced).migration_note(), HasSubstr("line 2, 4"));
}

TEST_F(Marks, AFaultyRubricIsRefusedWithItsLine) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"points = 3", "line 1: the file starts with"},
           {"format = 4", "newer cltutor"},
           {"format = 1\n[mirrror]", "line 2: There is no exercise"},
           {"format = 1\n\npoints = -1", "line 3: expected"},
           {"format = 1\npoints = nan", "line 2: expected"},
           {"format = 1\n[mirror]\nstage diagonal = 1", "stage horizontal, stage vertical"},
           {"format = 2\nlate = 120", "line 2: late is a percentage"},
           {"format = 3\nslip = 10", "near_miss has taken its place"},
           {"format = 2\npoints = 5\npoints = 6", "line 3: this would undo line 2"},
           {"format = 1\n[mirror]\npoints = 10\n[default]\npoints = 25", "line 5: this has no"},
           {"format = 1\nresults = 0", "count for nothing"}}) {
    const std::string& faulty = text;
    EXPECT_THAT(failure_of([&] { rubric("mirror", faulty); }), HasSubstr(message));
  }
}

}  // namespace
}  // namespace tutor
