// The autograder, in a local copy of Gradescope's folders.
#include "tests/grading/commands.hpp"

namespace tutor {
namespace {

#ifdef CLTUTOR_HAS_LIBARCHIVE

TEST_F(Long, TheAutograderRunsAsAnotherUser) {
  if (geteuid() != 0) {
    GTEST_SKIP() << "Gradescope runs the autograder as root";
  }
  cltutor({"gradescope", "autograder.zip", "--exercises", "negaposi,mirror,pow2"});
  shell("chmod 755 .; mkdir source; cd source; " CMAKE
        " -E tar xf ../autograder.zip; test -x setup.sh; test -f packages.txt; "
        "test ! -s packages.txt; cp run_autograder ..");
  copy_of_tutor(at("tutor"),
                at("source/course"));  // In place of setup.sh, whose build takes minutes.
  put("submission/work/mirror.cpp", solution("mirror").host.text);
  put("submission/work/mirror.cl", half_right);
  put("submission/negaposi.cpp",
      cat("#include \"", at("source/course/solutions/02_negaposi/negaposi.cpp").string(), "\""));
  const Words autograder = {"env", "AUTOGRADER_ROOT=" + at(".").string(), "./run_autograder"};
  const auto results = [&] {
    return nlohmann::json::parse(read_bytes(at("results/results.json")));
  };
  cltutor({}, 0, autograder);
  const nlohmann::json tests = results().at("tests");
  EXPECT_EQ(tests.at(0).at("score"), 0);
  EXPECT_THAT(tests.at(0).at("output").get<std::string>(), HasSubstr("Permission denied"));
  EXPECT_EQ(tests.at(1).at("score"), 8);
  EXPECT_EQ(tests.at(1).at("max_score"), 10);
  EXPECT_EQ(tests.at(2).at("status"), "failed");

  // With nothing handed in, so that nothing runs.
  shell("rm -r submission/*");
  const auto seed_of_another_run = [&] {
    cltutor({}, 0, autograder);
    return results().at("output").get<std::string>();
  };
  EXPECT_NE(seed_of_another_run(), seed_of_another_run());
  cltutor({"gradescope", "fixed.zip", "--exercises", "negaposi", "--seed", "7"});
  shell("cd source; " CMAKE " -E tar xf ../fixed.zip run.json");
  EXPECT_EQ(seed_of_another_run(), "Graded with seed 7.");

  fs::remove(at("source/run.json"));
  cltutor({}, 1, autograder);
  EXPECT_THAT(results().at("output").get<std::string>(), HasSubstr("The autograder failed"));
}

TEST_F(Long, NoEditInGradeComesFromTheSolution) {
  const Sources right = solution("opticalflow");
  put("class/ada/opticalflow.cl",
      replace_all(right.kernel.text, "sqrt(dot(gradient, gradient) + lambda)",
                  "(length(gradient) + lambda)"));
  put("class/ada/opticalflow.cpp", right.host.text);
  cltutor({"grade", "class", "--out", "out", "--exercises", "opticalflow"});
  EXPECT_THAT(read_bytes(at("out/feedback/ada.html")),
              testing::AllOf(HasSubstr("length(gradient)"),
                             Not(HasSubstr("dot(gradient, gradient) + lambda"))));
}

TEST_F(Long, TheEditIsOnAFeedbackPageButOnGradescopeOnlyAfterTheDueDate) {
  if (geteuid() != 0) {
    GTEST_SKIP() << "Gradescope runs the autograder as root";
  }
  const std::string slip =
      replace_all(solution("negaposi").kernel.text, "i >= pixel_count", "i > pixel_count");
  put("class/ada/negaposi.cl", slip);
  put("class/ada/negaposi.cpp", solution("negaposi").host.text);
  grade({"--exercises", "negaposi"});
  EXPECT_THAT(read_bytes(at("out/feedback/ada.html")), HasSubstr("+   if (i &#62;= pixel_count)"));

  cltutor({"gradescope", "autograder.zip", "--exercises", "negaposi"});
  shell("chmod 755 .; cp -r class/ada submission; mkdir source; cd source; " CMAKE
        " -E tar xf ../autograder.zip; cp run_autograder ..");
  copy_of_tutor(at("tutor"), at("source/course"));
  cltutor({}, 0, {"env", "AUTOGRADER_ROOT=" + at(".").string(), "./run_autograder"});
  const nlohmann::json tests =
      nlohmann::json::parse(read_bytes(at("results/results.json"))).at("tests");
  ASSERT_EQ(tests.size(), 2U);
  EXPECT_THAT(tests[0]["output"].get<std::string>(),
              testing::AllOf(HasSubstr("One change here"), Not(HasSubstr("i >= pixel_count"))));
  EXPECT_EQ(tests[1]["visibility"], "after_due_date");
  EXPECT_THAT(tests[1]["output"].get<std::string>(), HasSubstr("i >= pixel_count"));
}

TEST_F(Long, TheLeaderboardRanksWhatIsRightHoweverSlow) {
  if (geteuid() != 0) {
    GTEST_SKIP() << "Gradescope runs the autograder as root";
  }
  cltutor({"gradescope", "autograder.zip", "--exercises", "columnsum_fast,sobel_fast"});
  shell("chmod 755 .; mkdir source; cd source; " CMAKE " -E tar xf ../autograder.zip");
  hand_in_as_fast("submission", "columnsum");
  Words autograder = with_recorded_timings(at("source/course"));
  autograder.insert(autograder.end(),
                    {"AUTOGRADER_ROOT=" + at(".").string(), "source/run_autograder"});
  cltutor({}, 0, autograder);
  const nlohmann::json results = nlohmann::json::parse(read_bytes(at("results/results.json")));
  EXPECT_EQ(results.at("leaderboard"), R"json([
      {"name": "columnsum_fast (% of copy rate)", "value": 3.1, "order": "desc"},
      {"name": "sobel_fast (% of copy rate)", "value": 0, "order": "desc"}])json"_json);
  EXPECT_EQ(results.at("tests").at(0).at("score"), 5);  // All but the share for speed.
}

TEST_F(Long, TheAutograderStopsInTimeAndKeepsWhatItHas) {
  if (geteuid() != 0) {
    GTEST_SKIP() << "Gradescope runs the autograder as root";
  }
  EXPECT_THAT(cltutor({"gradescope", "autograder.zip", "--exercises", "negaposi,mirror",
                       "--minutes", "1", "--timeout", "600"}),
              HasSubstr("allow it 5 minutes"));
  shell("chmod 755 .; mkdir source; cd source; " CMAKE " -E tar xf ../autograder.zip");
  copy_of_tutor(at("tutor"), at("source/course"));
  const Words autograder = {"env", "AUTOGRADER_ROOT=" + at(".").string(), "source/run_autograder"};
  cltutor({"--solutions"}, 0, autograder);
  EXPECT_TRUE(fs::exists(at("source/solutions-passed")));

  put("submission/negaposi.cpp", "int main() { return missing; }");
  put("submission/mirror.cpp", "#include <unistd.h>\nint main() { for (;;) pause(); }");
  cltutor({}, 0, autograder);
  const nlohmann::json results = nlohmann::json::parse(read_bytes(at("results/results.json")));
  EXPECT_THAT(results.at("output").get<std::string>(), HasSubstr("The time ran out"));
  EXPECT_THAT(results.at("tests").at(0).at("output").get<std::string>(), HasSubstr("missing"));
  EXPECT_THAT(results.at("tests").at(1).at("output").get<std::string>(),
              HasSubstr("not your mark"));
}

#endif

}  // namespace
}  // namespace tutor
