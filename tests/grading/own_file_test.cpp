// exercise.txt, and what is made of it without running a program.
#include "tests/grading/support.hpp"
#include "tutor/course/own/own_exercises.hpp"
#include "tutor/course/own/own_spec.hpp"
#include "tutor/instructor/authoring/constants.hpp"
#include "tutor/instructor/authoring/new_exercise.hpp"
#include "tutor/judging/references.hpp"

namespace tutor {
namespace {

class OwnFile : public InFolder {
 protected:
  ExerciseFile read(const std::string& text) const {
    put("mine/exercise.txt", text);
    return read_exercise_file(at("mine"), the_course().sample_dir());
  }

  Case first_case(const std::string& text, std::uint64_t seed = 1) const {
    return own_spec(read(text), seed).stages[0].cases[0];
  }

  // What verify says of an exercise whose solution gives `result` in every case.
  std::string constant_in(const std::string& leeway, const Grid& result) const {
    const ExerciseFile file =
        read(cat("format = 2\n[exercise]\n", leeway, "\n[stage s]\ncase = size:9"));
    const Spec spec =
        own_spec(file, 1, [&](const Case&, int, const std::string&) { return result; });
    const Case& test = spec.stages[0].cases[0];
    return find_passing_constant(file.outputs[0], {test.expect(test)}).value_or("none");
  }

  NewExercise copy_of(const Exercise& model, const Counter& count) const {
    fs::remove_all(at("mine"));
    NewExercise copy = new_exercise(the_course(), model, "mine", count);
    for (const auto& [path, contents] : copy.files) {
      put("mine" / path, contents.bytes);
    }
    return copy;
  }

  const std::string start_2 = "format = 2\n[exercise]\noutput = png\n[stage small]\n";
  const std::string start = "format = 1\n[exercise]\noutput = png\n[stage small]\n";
};

// Opens a release's exercise.txt, of which nothing may be lost.
ExerciseFile open_whole(const std::string& name) {
  const fs::path folder = SOURCE_DIR "/tests/released/" + name;
  ExerciseFile file = read_exercise_file(folder, the_course().sample_dir());
  EXPECT_EQ(exercise_file_text(file), read_bytes(folder / "exercise.txt"));
  return file;
}

TEST_F(OwnFile, FormatOneOpensWhole) {
  open_whole("1.2.0/threshold");
}

TEST_F(OwnFile, FormatTwoOpensWhole) {
  const ExerciseFile file = open_whole("1.3.0/clusters");
  EXPECT_EQ(file.outputs.at(0).outliers, 0.5);
  EXPECT_EQ(file.outputs.at(1).tolerance, 2);
  EXPECT_EQ(file.limits.size(), 12U);
  const ExerciseFile handed_out = open_whole("1.3.0/mandelbrot");
  EXPECT_EQ(handed_out.outputs.at(0).outliers, 1);
  EXPECT_EQ(handed_out.stored_seed, 1U);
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
  EXPECT_THAT(failure_of([&] { read("format = 3"); }), HasSubstr("newer cltutor"));
}

TEST_F(OwnFile, AWordIsOneArgument) {
  const Spec spec = own_spec(read(start + "case = --title \"a; $(b)\" noise:5x5"), 1);
  EXPECT_THAT(spec.stages[0].cases[0].arguments(),
              ElementsAre("--title", "a; $(b)", "in.png", "out.png"));
}

TEST_F(OwnFile, FormatOneKeepsItsInputsItsWordsAndItsStoredOutputs) {
  const ExerciseFile file = read(start + "case = --mode value:0..1 --by size:3 noise:5x5");
  const Case test = own_spec(file, 7).stages[0].cases[0];
  EXPECT_THAT(test.options, ElementsAre("--mode", "value:0..1", "--by", "size:3"));
  // As release 1.2.0 drew them, and named the file.
  const std::string name = fingerprint("--mode value:0..1 --by size:3 noise:5x5");
  EXPECT_EQ(test.input().values,
            Inputs(7 ^ std::stoull(name, nullptr, 16), "").noise({5, 5}).grid.values);
  EXPECT_EQ(file.stored_output(file.stages[0].cases[0], 0, "slip"),
            at("mine/expected") / (name + "-slip.png"));
  for (const char* line : {"case = --size 13x7", "[output labels.npy]"}) {
    EXPECT_THAT(failure_of([&] { read(start + line); }), HasSubstr("needs format = 2"));
  }
}

TEST_F(OwnFile, FormatTwoReadsBackAsTheSame) {
  const std::string text =
      "format = 2\n\n[exercise]\n\n[output labels.npy]\ntolerance = 0\noutliers = 0.1%\n\n"
      "[output map.png]\ntolerance = 2\n\n[stage s]\ncase = --k integer:2..9 values:37x2\n";
  EXPECT_EQ(exercise_file_text(read(text)), text);
  EXPECT_THAT(first_case(text).arguments(),
              ElementsAre("--k", testing::_, "in.npy", "labels.npy", "map.png"));
}

TEST_F(OwnFile, FormatTwoIsRefusedWithItsLine) {
  for (const auto& [line, cause] : std::map<std::string, std::string>{
           {"case = --steps 1000", "line 5: a case ends with its inputs"},
           {"case = --steps", "must say how large it is"},
           {"case = size:many", "expected size:N"},
           {"case = size:99999x99999", "too large"},
           {"case = --x value:1..0 size:9", "a range that goes upwards"},
           {"case = --x integer:37 size:9", "write integers: with an s"},
           {"[output labels]", "ends in .png or .npy"},
           {"[output ../labels.npy]", "ends in .png or .npy"},
           {"[output in2.npy]", "Inputs have the names"},
           {"[output a.npy]\noutliers = 0.5", "line 6: outliers must be a percentage"},
           {"[output a.npy]\noutliers = 50%", "below 50%"},
           {"case = size:9\n[output a.npy]", "line 3: the outputs have sections"}}) {
    EXPECT_THAT(failure_of([&, text = start_2 + line] { read(text); }), HasSubstr(cause));
  }
}

TEST_F(OwnFile, ACaseWithoutAnInputStatesItsSize) {
  for (const auto& [line, name] : std::map<std::string, std::string>{
           {"--limit 500 --size 13x7", "--limit 500 --size 13x7"},
           {"--width size:13 --height size:7", "--width 13 --height 7"},
           {"--steps size:91", "--steps 91"}}) {
    const Case test = first_case(cat(start_2, "case = ", line));
    EXPECT_EQ(test.name(), name);
    EXPECT_EQ(test.size(), 91) << line;
    EXPECT_TRUE(test.inputs.empty() && test.simulate && is_telling(test)) << line;
  }
  EXPECT_FALSE(first_case(start_2 + "case = --steps size:100000000").simulate);
}

TEST_F(OwnFile, ASeedDrawsTheNumbers) {
  const std::string text = start_2 + "case = value:-0.75..-0.74,integer:10..99 size:9";
  EXPECT_EQ(first_case(text, 1).name(), "-0.743764,11 9");  // An appeal replays a seed.
  EXPECT_NE(first_case(text, 2).name(), first_case(text, 1).name());
  for (int seed = 2; seed < 10; ++seed) {
    EXPECT_THAT(first_case(text, seed).name(), testing::MatchesRegex("-0\\.74[0-9]+,[1-9][0-9] 9"));
  }
}

TEST_F(OwnFile, PointsOfTwoColumnsAreEnoughToJudgeBy) {
  EXPECT_TRUE(is_telling(first_case(start + "case = values:4099x2 values:7x2")));
  EXPECT_FALSE(is_telling(first_case(start + "case = values:9x2 values:7x2")));
}

TEST_F(OwnFile, OutliersAreCountedInPixelsAndRoundedDown) {
  const Grid black(25, 10, 4);
  const Spec spec = own_spec(
      read("format = 2\n[exercise]\noutput = png\noutliers = 1%\n[stage s]\ncase = size:25x10"), 1,
      [&](const Case&, int, const std::string&) { return Grid(black); });
  const Case& test = spec.stages[0].cases[0];
  Grid got = black;
  std::fill_n(got.values.begin(), 2 * 4, 9);
  EXPECT_TRUE(test.expect(test).accepts(got));
  got.values.back() = 9;
  EXPECT_FALSE(test.expect(test).accepts(got));
}

TEST_F(OwnFile, ALeewayThatLetsAConstantPassIsFound) {
  const Grid labels_and_distances =
      make_grid(2, 100, 1, [](int x, int y, int) { return x == 0 ? y % 7 : 5000.0 * y; });
  EXPECT_THAT(constant_in("output = npy\ntolerance = 1e-4", labels_and_distances),
              HasSubstr("always writes 0 in column 0 of out.npy"));
  EXPECT_EQ(constant_in("output = npy\ntolerance = 1e-6", labels_and_distances), "none");

  const Grid few_spots = make_grid(10, 10, 4, [](int x, int y, int channel) {
    return channel == alpha || (x == 0 && y < 5) ? 255 : 40;
  });
  EXPECT_THAT(constant_in("output = png\noutliers = 5%", few_spots),
              HasSubstr("writes 40 all over out.png"));
  EXPECT_EQ(constant_in("output = png\noutliers = 4%", few_spots), "none");

  const Grid pi = make_grid(1, 1, 1, [](int, int, int) { return 3.125; });
  EXPECT_THAT(constant_in("output = npy", pi), HasSubstr("Add cases whose results differ more"));
}

TEST_F(OwnFile, EveryExerciseButVideoCanBeAModel) {
  const Counter count = [](Measure) { return 1000.0; };
  for (const Exercise& model : the_course().exercises) {
    if (model.name == "video") {
      EXPECT_THAT(failure_of([&] { copy_of(model, count); }), HasSubstr(".ppm"));
    } else if (!model.has(Trait::fast)) {  // Its twin has the same spec.
      copy_of(model, count);
      EXPECT_EQ(failure_of([&] { own_exercise(at("mine"), the_course().sample_dir()); }),
                "(no failure)")
          << model.name;
    }
  }
}

TEST_F(OwnFile, ACopyKeepsTheTimedCaseAndTheLimitsOrSaysWhyNot) {
  const Exercise& model = the_course().find("columnsum_fast");
  EXPECT_THAT(copy_of(model, [](Measure) { return per_pixel(8); }).notes,
              ElementsAre(HasSubstr("a limit on its time")));
  EXPECT_THAT(read_bytes(at("mine/exercise.txt")),
              testing::AllOf(HasSubstr("needs = fast\ntimed = integers:1024x1024"),
                             HasSubstr("bytes_loaded = 1.5\n")));  // The model allows 12 a pixel.
  EXPECT_THAT(copy_of(model, [](Measure) -> double { throw UnknownCounts("No Oclgrind."); }).notes,
              testing::Contains(testing::ContainsRegex("limits .* are left out.*No Oclgrind")));
}

}  // namespace
}  // namespace tutor
