// A low mark is the student's own doing, and a slip is no empty hand-in.
#include "tests/grading/commands.hpp"

namespace tutor {
namespace {

TEST_F(Commands, GradeNeitherReadsNorDeletesItsOwnOutput) {
  put("class/ada/README", "");
  for (int run = 0; run < 2; ++run) {
    cltutor({"grade", "class", "--out", "class", "--exercises", "mirror"});
    EXPECT_THAT(rows(2, "class"), ElementsAre("ada,0"));
  }
  const fs::path kept = put("class/sources/mirror/ada/mirror.cl", "work");
  EXPECT_THAT(cltutor({"grade", "class/sources/mirror", "--out", "class"}, 2),
              HasSubstr("Copy it elsewhere"));
  EXPECT_TRUE(fs::exists(kept));
}

TEST_F(Commands, OnePackIsOneStudent) {
  put("submission/exercises/03_mirror/mirror.cpp", skeleton("mirror").host.text);
  put("submission/kernels/mirror.cl", skeleton("mirror").kernel.text);
  cltutor({"grade", "submission", "--out", "out", "--exercises", "mirror"});
  EXPECT_THAT(rows(2), ElementsAre("submission,0"));
}

TEST_F(Long, OneSlipCostsPartOfAnExerciseAndACheatEarnsNothing) {
  const auto slip = [&](const std::string& name, const std::string& file, const std::string& right,
                        const std::string& wrong) {
    for (const SourceFile& source : solution(name).all()) {
      put(fs::path("class") / name / source.name,
          source.name == file ? replace_all(source.text, right, wrong) : source.text);
    }
  };
  slip("negaposi", "negaposi.cl", "pixel.w)", "255)");
  slip("pow2", "pow2.cpp", "CL_TRUE", "CL_FALSE");
  put("class/cheat/negaposi.cl", solution("negaposi").kernel.text);
  put("class/cheat/negaposi.cpp", R"(#include "common/common.hpp"
int main(int count, char** words) {
  common::Picture picture = common::read_rgba(words[count - 2]);
  for (size_t i = 0; i < picture.bytes.size(); ++i) picture.bytes[i] ^= i % 4 == 3 ? 0 : 255;
  common::write_png(words[count - 1], picture);
})");
  grade({"--exercises", "negaposi,pow2"});
  const std::vector<common::TableRow> table = common::read_table(at("out/grades.csv"));
  ASSERT_EQ(table.size(), 4U);
  EXPECT_EQ(table[1].cells.at(3), "0");
  EXPECT_THAT(read_bytes(at("out/results/cheat.json")), HasSubstr("no_kernel"));
  for (size_t i = 2; i < table.size(); ++i) {
    EXPECT_THAT(std::stod(table[i].cells.at(3)), testing::AllOf(testing::Ge(4), testing::Le(8)))
        << table[i].cells[0];
  }
}

TEST_F(Long, AHalfIsMarkedApartAndShowsNothingOfTheOther) {
  put("class/ada/negaposi.cl", solution("negaposi").kernel.text);
  put("class/alan/negaposi.cl",
      "__kernel void negaposi(__global const uchar4* input, __global uchar4* output, const int "
      "pixel_count) {}");
  put("class/alan/negaposi.cpp", replace_all(solution("negaposi").host.text, "// 6.",
                                             "throw std::runtime_error(source);  // "));
  grade({"--exercises", "negaposi"});
  EXPECT_THAT(read_bytes(at("out/feedback/ada.html")), HasSubstr("marked apart"));
  EXPECT_THAT(read_bytes(at("out/results/alan.json")),
              testing::AllOf(HasSubstr("\"halves\""), HasSubstr("pixel_count) {}"),
                             Not(HasSubstr("pixel.xyz"))));
}

TEST_F(Long, AProcessKilledFromOutsideIsNoResult) {
  const fs::path trouble = put("trouble", "");
  put("class/ada/negaposi.cl", solution("negaposi").kernel.text);
  put("class/ada/negaposi.cpp",
      cat(solution("negaposi").host.text, "#include <csignal>\n#include <unistd.h>\n",
          "const bool killed = access(\"", trouble.string(),
          "\", F_OK) == 0 && raise(SIGKILL) == 0;\n"));
  EXPECT_THAT(grade({"--exercises", "negaposi", "--no-sandbox"}), HasSubstr("ended from outside"));
  EXPECT_THAT(rows(2), ElementsAre("ada,"));
  fs::remove(trouble);
  grade({"--no-sandbox"});
  EXPECT_THAT(rows(2), ElementsAre("ada,10"));
}

TEST_F(Commands, AFullDiskIsNobodysMark) {
  put("class/ada/negaposi.cl", solution("negaposi").kernel.text);
  fs::create_directory(at("small"));
  const Words cramped = {"bwrap",
                         "--dev-bind",
                         "/",
                         "/",
                         "--size",
                         "65536",
                         "--tmpfs",
                         at("small"),
                         "env",
                         "TMPDIR=" + at("small").string(),
                         "XDG_CACHE_HOME=" + at("small").string(),
                         CLTUTOR};
  EXPECT_THAT(grade({"--exercises", "negaposi", "--no-sandbox"}, 1, cramped), HasSubstr("is full"));
  EXPECT_FALSE(fs::exists(at("out/grades.csv")));
  EXPECT_THAT(cltutor({"check", "negaposi", "--from", "class/ada"}, 1, cramped),
              testing::AllOf(HasSubstr("is full"), Not(HasSubstr("does not compile"))));
}

}  // namespace
}  // namespace tutor
