// The commands, as an instructor types them. Those in the suite Long take a minute or so each.
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "common/io/table.hpp"
#include "tests/grading/leaks.hpp"

namespace tutor {
namespace {

using Words = std::vector<std::string>;

class Commands : public InFolder {
 protected:
  void SetUp() override {
    if (!bubblewrap_starts() || find_program("oclgrind").empty()) {
      GTEST_SKIP() << "grading needs bubblewrap and Oclgrind";
    }
  }

  // What it printed. It must end with `code`.
  std::string cltutor(Words words, int code = 0, const Words& before = {CLTUTOR}) const {
    words.insert(words.begin(), before.begin(), before.end());
    const ProcessResult result = run(words);
    EXPECT_EQ(result.code, code) << result.out << result.err;
    return result.out + result.err;
  }
  std::string grade(Words more = {}, int code = 0, const Words& before = {CLTUTOR}) const {
    more.insert(more.begin(), {"grade", "class", "--out", "out"});
    return cltutor(more, code, before);
  }

  // The first `columns` cells of each row of grades.csv.
  Words rows(size_t columns, const fs::path& out = "out") const {
    Words lines;
    for (common::TableRow& row : common::read_table(at(out / "grades.csv"))) {
      row.cells.resize(columns);
      lines.push_back(join(row.cells, ","));
    }
    return {lines.begin() + 1, lines.end()};
  }

  // The page's elements once a browser has read it and run whatever scripts it has.
  std::string in_browser(const fs::path& page) const {
    Words words = {"chromium",
                   "--headless",
                   "--disable-gpu",
                   "--disable-quic",
                   "--no-first-run",
                   "--disable-background-networking",
                   "--disable-component-update",
                   "--disable-sync",
                   "--user-data-dir=" + at("browser").string(),
                   "--dump-dom",
                   at(page)};
    if (geteuid() == 0) {
      words.emplace_back("--no-sandbox");
    }
    return run(words).out;
  }

  Words with_only(const Words& programs) const {
    return {"env", "PATH=" + path_with_only(at("path"), programs).string(), CLTUTOR};
  }

  const std::string half_right = replace_all(solution("mirror").kernel.text, "height - 1 - y", "y");
};

TEST_F(Commands, GradeRefusesWithoutASandbox) {
  put("class/ada/README", "");
  const Words without_bubblewrap = with_only({"sh"});
  EXPECT_THAT(grade({"--exercises", "pow2"}, 1, without_bubblewrap),
              HasSubstr("no working sandbox"));
  EXPECT_FALSE(fs::exists(at("out")));
  grade({"--exercises", "pow2", "--no-sandbox"}, 0, without_bubblewrap);
  EXPECT_THAT(rows(4), ElementsAre("ada,0,0,10"));
}

TEST_F(Commands, GradeRefusesWhatItCannotMean) {
  put("class/ada/README", "");
  EXPECT_THAT(grade({"--shard", "0/2"}, 2), HasSubstr("I from 1 to N"));
  put("out/grades.csv", "last year's");
  EXPECT_THAT(grade({}, 1), HasSubstr("would be overwritten"));
  put("out/run.json", R"({"format": 2})");
  EXPECT_THAT(grade({}, 1), HasSubstr("newer cltutor"));
  EXPECT_EQ(read_bytes(at("out/grades.csv")), "last year's");
}

TEST_F(Commands, ANewFolderIsClosedAndSaysWhichRubricItHas) {
  put("class/ada/README", "");
  EXPECT_THAT(grade({"--exercises", "pow2"}), HasSubstr("the default is used"));
  EXPECT_EQ(fs::status(at("out")).permissions() & fs::perms::others_all, fs::perms::none);
  EXPECT_THAT(grade(), Not(HasSubstr("the default is used")));
  EXPECT_THAT(cltutor({"handout", "class/ada/README/week"}, 1),
              HasSubstr("README/week: this folder cannot be made"));
}

TEST_F(Commands, RosterAttentionAndOverrides) {
  put("class/=1+1/kernels/mirror.cl", skeleton("mirror").kernel.text);
  put("class/Zoe Nunez/a/mirror.cl", "one");
  put("class/Zoe Nunez/b/mirror.cl", "another");
  put("roster.csv", "Name;ID\r\nNúñez, Zoë;s1\r\nAlan Turing;s2\r\n");
  EXPECT_THAT(grade({"--exercises", "mirror", "--roster", "roster.csv"}),
              HasSubstr("Zoe Nunez: mirror: there are two different files"));
  EXPECT_THAT(rows(6), ElementsAre("'=1+1,0,0,10,,", "Alan Turing,0,0,10,s2,Alan Turing",
                                   "Zoe Nunez,,,10,s1,Núñez, Zoë"));
  EXPECT_THAT(read_bytes(at("out/grades.csv")),
              testing::StartsWith("\xEF\xBB\xBFstudent,mirror,total,max,"));

  const std::string terms = read_bytes(at("out/run.json"));
  shell("echo 's1,mirror,7.5,b/ was meant' >>out/overrides.csv");
  for (int rerun = 0; rerun < 2; ++rerun) {
    grade();
    EXPECT_EQ(rows(5).at(2), "Zoe Nunez,7.5,7.5,10,s1");
    EXPECT_EQ(read_bytes(at("out/run.json")), terms);
  }
  EXPECT_THAT(read_bytes(at("out/feedback/Zoe Nunez.html")), HasSubstr("b/ was meant"));
  EXPECT_THAT(grade({"--only", "s1", "--seed", "0"}, 2), HasSubstr("graded alike"));

  cltutor({"grade", "class", "--out", "other", "--exercises", "mirror"});
  EXPECT_NE(read_bytes(at("other/run.json")), terms) << "The seed is not fresh.";
}

TEST_F(Commands, AFailingSolutionStopsTheRun) {
  shell(cat("mkdir -p course/solutions; cd ", shell_quote(SOURCE_DIR), "; cp -R exercises images ",
            shell_quote(at("course"))));
  put("course/solutions/01_pow2/pow2.cpp", "int main() { return 1; }");
  put("course/solutions/01_pow2/pow2.cl", "// TASK: square\n// END\n");
  put("class/ada/pow2.cl", "work");
  EXPECT_THAT(grade({"--exercises", "pow2"}, 1, {copy_of_tutor(at("tutor"), at("course"))}),
              HasSubstr("the fault lies with this machine"));
  EXPECT_FALSE(fs::exists(at("out/grades.csv")));
}

TEST_F(Commands, AWrongKernelGetsPartMarksThatFollowTheRubric) {
  put("class/ada/mirror.cpp", solution("mirror").host.text);
  put("class/ada/mirror.cl", half_right);
  grade({"--exercises", "mirror"});
  EXPECT_THAT(rows(2), ElementsAre("ada,5"));
  const std::string page = read_bytes(at("out/feedback/ada.html"));
  EXPECT_THAT(page, HasSubstr("data:image/png;base64,"));
  EXPECT_THAT(page,
              HasSubstr(cat("check mirror --seed ",
                            nlohmann::json::parse(read_bytes(at("out/run.json")))["seed"].dump())));
  EXPECT_EQ(read_bytes(at("out/sources/mirror/ada/mirror.cl")), half_right);

  put("out/rubric.txt", "format = 1\npoints = 30\n");
  EXPECT_THAT(grade(), HasSubstr("0 with new work"));
  EXPECT_THAT(rows(2), ElementsAre("ada,15"));
  EXPECT_THAT(read_bytes(at("out/feedback/ada.html")), HasSubstr("data:image/png;base64,"));
}

class Long : public Commands {};

TEST_F(Long, AClassGetsItsMarksThroughAKillAndInShards) {
  const std::string script = cat(SOURCE_DIR, "/tests/grading/make_class.sh");
  ASSERT_TRUE(run({script, ".", "10"}).succeeded());
  const Words terms = {"--exercises", "negaposi,mirror", "--timeout", "8", "--jobs", "1"};
  shell(cat(shell_quote(CLTUTOR), " grade class --out out --shard 1/2 ", join(terms, " "),
            " 2>log & ",
            "until grep -qs '^.2/' log; do kill -0 $!; sleep 0.1; done; kill -KILL $!"));
  EXPECT_THAT(grade({"--shard", "2/2"}), HasSubstr("5 submissions, 3 with new work"));
  EXPECT_FALSE(fs::exists(at("out/grades.csv")));
  EXPECT_THAT(grade(), testing::ContainsRegex("10 submissions, [123] with new work"));
  EXPECT_EQ(rows(3), split(read_bytes(at("expected.csv")), '\n'));
}

TEST_F(Long, OnlyShowsTheChangeAndTheReplayShowsTheFailure) {
  put("class/ada/mirror.cpp", solution("mirror").host.text);
  put("class/ada/mirror.cl", half_right);
  put("class/alan/README", "");
  grade({"--exercises", "mirror"});
  const std::string page = read_bytes(at("out/feedback/ada.html"));
  const std::string replay = between(page.substr(page.rfind("./cltutor")), "./cltutor", "<");
  const ProcessResult replayed =
      run({"sh", "-c", shell_quote(CLTUTOR) + replace_all(replay, "&#39;", "'") + " --json"});
  const nlohmann::json stored = nlohmann::json::parse(read_bytes(at("out/results/ada.json")));
  EXPECT_EQ(nlohmann::json::parse(replayed.out)["exercises"][0]["findings"][0]["message"],
            stored.at("outcomes").at(0).at("findings").at(0).at("message"));

  put("class/ada/mirror.cl", solution("mirror").kernel.text);
  put("class/alan/mirror.cl", "late work");
  EXPECT_THAT(grade({"--only", "ada"}), HasSubstr("mirror: 5 -> 10"));
  EXPECT_THAT(rows(2), ElementsAre("ada,10", "alan,0"));
  EXPECT_FALSE(fs::exists(at("out/sources/mirror/alan")));
}

TEST_F(Long, ACheckThatCarriesMarksMustRun) {
  put("class/ada/negaposi.cpp", solution("negaposi").host.text);
  put("class/ada/negaposi.cl", solution("negaposi").kernel.text);
  const Words without_oclgrind = with_only({"as", "ld", "addr2line"});
  EXPECT_THAT(grade({"--exercises", "negaposi", "--no-sandbox"}, 1, without_oclgrind),
              HasSubstr("memory safety in negaposi, which cannot be checked"));
  put("out/rubric.txt", "format = 1\nmemory = 0\n");
  grade({"--no-sandbox"}, 0, without_oclgrind);
  EXPECT_THAT(rows(2), ElementsAre("ada,10"));
}

TEST_F(Long, StudentsTextStaysTextInABrowser) {
  if (find_program("chromium").empty()) {
    GTEST_SKIP() << "chromium is not installed";
  }
  const std::string markup = "<img src=x onerror=document.title=6*7>";
  put(fs::path("class") / markup / "pow2.cpp", "#error " + markup);
  put(fs::path("class") / markup / (markup + "negaposi.cl"), "work");
  put("class/" + markup + ".pdf", "");
  grade({"--exercises", "pow2,negaposi"});
  const std::string summary = in_browser("out/class.html");
  const std::string link = between(summary, "href=\"feedback/", "\"");
  const std::string feedback =
      in_browser("out/feedback" / fs::directory_iterator(at("out/feedback"))->path().filename());
  EXPECT_THAT(link, HasSubstr("img%20src"));
  EXPECT_THAT(feedback, HasSubstr("#error &lt;img src=x"));
  for (const std::string& page : {summary, feedback}) {
    EXPECT_THAT(page, HasSubstr("&lt;img src=x onerror"));
    EXPECT_THAT(page, Not(testing::AnyOf(HasSubstr("<img src=\"x\""), HasSubstr("<title>42"))));
  }
}

#ifdef CLTUTOR_HAS_LIBARCHIVE

TEST_F(Long, TheAutograderRunsAsAnotherUser) {
  if (geteuid() != 0) {
    GTEST_SKIP() << "Gradescope runs the autograder as root";
  }
  cltutor({"gradescope", "autograder.zip", "--exercises", "negaposi,mirror,pow2"});
  shell("chmod 755 .; mkdir source; cd source; " CMAKE
        " -E tar xf ../autograder.zip; test -x setup.sh; cp run_autograder ..");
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
  EXPECT_EQ(tests.at(1).at("score"), 5);
  EXPECT_EQ(tests.at(1).at("max_score"), 10);
  EXPECT_EQ(tests.at(2).at("status"), "failed");

  fs::remove(at("source/run.json"));
  cltutor({}, 1, autograder);
  EXPECT_THAT(results().at("output").get<std::string>(), HasSubstr("The autograder failed"));
}

TEST_F(Long, AHandoutBuildsChecksAndPacksByItself) {
  cltutor({"handout", "my course", "--exercises", "negaposi"});
  // Unoptimised, as this build is the longest thing in all the tests.
  shell("cd 'my course'; " CMAKE " -B build -DCMAKE_BUILD_TYPE=None; " CMAKE
        " --build build --parallel 2");
  EXPECT_THAT(leaks_in(at("my course"), {the_course().find("negaposi")}), IsEmpty());
  const Words ctest = {CTEST, "--test-dir", "my course/build", "--output-on-failure"};
  const Words students_tutor = {"env", "-C", "my course", "build/bin/cltutor"};
  EXPECT_THAT(run(ctest).out, HasSubstr("1 tests failed out of 1"));
  EXPECT_THAT(cltutor({"pack"}, 1, students_tutor), HasSubstr("nothing to pack"));
  EXPECT_THAT(cltutor({"handout", "again"}, 1, students_tutor), HasSubstr("for instructors"));

  put("my course/exercises/02_negaposi/negaposi.cpp", solution("negaposi").host.text);
  put("my course/kernels/negaposi.cl", solution("negaposi").kernel.text);
  EXPECT_THAT(run(ctest).out, HasSubstr("0 tests failed out of 1"));
  const std::string receipt = cltutor({"pack"}, 0, students_tutor);
  EXPECT_THAT(receipt, HasSubstr("10 of 10"));
  EXPECT_THAT(
      receipt,
      HasSubstr(run({CMAKE, "-E", "sha256sum", "my course/submission.zip"}).out.substr(0, 64)));
  shell("mkdir class; mv 'my course/submission.zip' class/ada.zip");
  grade({"--exercises", "negaposi"});
  EXPECT_THAT(rows(2), ElementsAre("ada,10"));
}

#endif

}  // namespace
}  // namespace tutor
