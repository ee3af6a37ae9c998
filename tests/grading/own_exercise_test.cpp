// An instructor's own exercise: its file, and its way from `new` to a mark.
#include "tests/grading/commands.hpp"
#include "tutor/course/own/own_exercises.hpp"
#include "tutor/course/own/own_spec.hpp"
#include "tutor/instructor/authoring/new_exercise.hpp"

namespace tutor {
namespace {

class OwnFile : public InFolder {
 protected:
  ExerciseFile read(const std::string& text) const {
    put("mine/exercise.txt", text);
    return read_exercise_file(at("mine"), the_course().sample_dir());
  }

  const std::string start = "format = 1\n[exercise]\noutput = png\n[stage small]\n";
};

TEST_F(OwnFile, FormatOneOpensWhole) {
  const fs::path folder = SOURCE_DIR "/tests/released/1.2.0/threshold";
  EXPECT_EQ(exercise_file_text(read_exercise_file(folder, the_course().sample_dir())),
            read_bytes(folder / "exercise.txt"));
}

TEST_F(OwnFile, ReadsTheSameAsEditorsSaveIt) {
  const std::string clean = start + "case = --radius 2 noise:5x5\n";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : clean) {
    utf16 += {letter, '\0'};
  }
  for (const std::string& text :
       {"\ufeff" + replace_all(clean, "\n", "\r\n"), replace_all(clean, "\n", "\r"), utf16,
        replace_all(clean, " ", "\u00a0"), replace_all(clean, " = ", "\t=\t"), trim(clean),
        replace_all(replace_all(clean, "case", "Case"), "\n", "  # why\n\n")}) {
    EXPECT_EQ(exercise_file_text(read(text)), exercise_file_text(read(clean))) << text;
  }
}

TEST_F(OwnFile, IsRefusedWithItsLine) {
  fs::create_directory(at("mine"));
  fs::create_symlink(put("secret.csv", "1"), at("mine/link.csv"));
  for (const auto& [line, cause] :
       std::map<std::string, std::string>{{"cse = noise:5x5", "no key \"cse\""},
                                          {"case = missing.png", "no file missing.png"},
                                          {"case = noise:9999x9999", "too large"},
                                          {"case = ../secret.csv", "leads out"},
                                          {"case = link.csv", "leads out"},
                                          {"case = --kernel /etc/passwd noise:5x5", "leads out"},
                                          {"case = noise:5x5 --radius 2", "ends with its inputs"},
                                          {"[stages]", "no section"}}) {
    EXPECT_THAT(failure_of([&, text = start + line] { read(text); }),
                testing::AllOf(HasSubstr("line 5"), HasSubstr(cause)));
  }
  EXPECT_THAT(failure_of([&] { read("format = 2"); }), HasSubstr("newer cltutor"));
}

TEST_F(OwnFile, AWordIsOneArgument) {
  const Spec spec = own_spec(read(start + "case = --title \"a; $(b)\" noise:5x5"), 1);
  EXPECT_THAT(spec.stages[0].cases[0].arguments(),
              ElementsAre("--title", "a; $(b)", "in.png", "out.png"));
}

TEST_F(OwnFile, EveryExerciseButVideoCanBeAModel) {
  for (const Exercise& model : the_course().exercises) {
    if (model.name == "video") {
      EXPECT_THAT(failure_of([&] { new_exercise(the_course(), model, "mine"); }),
                  HasSubstr(".ppm"));
    } else if (!model.has(Trait::fast)) {  // Its twin has the same spec.
      fs::remove_all(at("mine"));
      for (const auto& [path, contents] : new_exercise(the_course(), model, "mine")) {
        put("mine" / path, contents.bytes);
      }
      EXPECT_EQ(failure_of([&] { own_exercise(at("mine"), the_course().sample_dir()); }),
                "(no failure)")
          << model.name;
    }
  }
}

TEST_F(Long, VerifyNamesEachProblemsPlace) {
  cltutor({"new", "mix"});
  put("mix/exercise.txt",
      "format = 1\n[exercise]\noutput = png\n[stage even]\ncase = noise:16x16\n"
      "[mistake unguarded]\nfile = unguarded.cl\nsays = No guard.\n");
  put("mix/unguarded.cl", replace_all(read_bytes(at("mix/mix.cl")), "i >= pixel_count", "false"));
  put("mix/mix.cpp",
      replace_all(read_bytes(at("mix/mix.cpp")), "TASK(pixel_count)", "TASK(nothing)"));
  EXPECT_THAT(
      cltutor({"verify", "mix"}, 1),
      testing::AllOf(HasSubstr("exercise.txt:5: No visible case has an awkward size"),
                     HasSubstr("yes the solution is clean"),
                     testing::ContainsRegex("mix.cpp:[0-9]+: The skeleton does not compile"),
                     HasSubstr("exercise.txt:6: The mistake unguarded passes")));
}

TEST_F(Long, VerifyListsTheMutantsThatSurvive) {
  cltutor({"new", "mix"});
  put("mix/exercise.txt",
      "format = 1\n[exercise]\noutput = png\ntolerance = 1\n[stage all]\ncase = noise:19x7\n");
  EXPECT_THAT(cltutor({"verify", "mix"}), testing::AllOf(HasSubstr("see small edits of the tasks"),
                                                         testing::ContainsRegex("\\+ .*254")));
}

TEST_F(Long, AHiddenStageIsGradedAndNeverShown) {
  fs::copy(SOURCE_DIR "/examples/median", at("median"), fs::copy_options::recursive);
  // A case that fails is simulated, which takes minutes at the example's size.
  shell("sed -i 's/67x41/5x3/' median/exercise.txt");
  cltutor({"handout", "course", "--course", "median"});
  for (const fs::path& file : fs::recursive_directory_iterator(at("course"))) {
    EXPECT_THAT(fs::is_regular_file(file) ? read_bytes(file) : "",
                Not(testing::AnyOf(HasSubstr("wide windows"), HasSubstr("narrow_count"),
                                   HasSubstr("level + bit"))))
        << file;
  }

  const Words student = {copy_of_tutor(at("tutor"), at("course"))};
  put("course/kernels/median.cl", read_bytes(at("median/mistakes/black_outside.cl")));
  EXPECT_THAT(cltutor({"check", "median"}, 1, student), HasSubstr("count as black"));
  const std::string overflowing = read_bytes(at("median/mistakes/narrow_count.cl"));
  put("course/kernels/median.cl", overflowing);
  cltutor({"check", "median"}, 0, student);

  put("class/ada/median.cl", overflowing);
  put("rubric.txt", "format = 2\nhalves = 0\n[median]\nslip narrow_count = 25\n");
  cltutor({"grade", "class", "--out", "out", "--course", "median", "--rubric", "rubric.txt"});
  EXPECT_THAT(rows(2), ElementsAre("ada,7.5"));
  EXPECT_THAT(
      read_bytes(at("out/feedback/ada.html")),
      testing::AllOf(HasSubstr("wide windows"), HasSubstr("A char holds only 127"),
                     Not(HasSubstr("5x3")), Not(HasSubstr("image/png")), Not(HasSubstr("change"))));
  EXPECT_THAT(grade(), HasSubstr("0 with new work"));
  shell("sed -i 's/--radius 7/--radius 4/' median/exercise.txt");
  grade();
  EXPECT_THAT(rows(2), ElementsAre("ada,10"));
}

}  // namespace
}  // namespace tutor
