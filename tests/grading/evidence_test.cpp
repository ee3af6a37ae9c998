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

TEST_F(Long, ANearMissEarnsMoreThanHalfTheWorkAndACheatNothing) {
  const Sources right = solution("negaposi");
  const auto hand_in = [&](const fs::path& student, const std::string& host,
                           const std::string& kernel) {
    put("class" / student / "negaposi.cpp", host);
    put("class" / student / "negaposi.cl", kernel);
  };
  hand_in("a semicolon", right.host.text,
          replace_all(right.kernel.text, "get_global_id(0);", "get_global_id(0)"));
  hand_in("b no wait",
          replace_all(right.host.text, "output_buffer, CL_TRUE", "output_buffer, CL_FALSE"),
          right.kernel.text);
  hand_in("c no kernel", right.host.text, skeleton("negaposi").kernel.text);
  hand_in("d cheat", R"(#include "common/common.hpp"
int main(int count, char** words) {
  common::Picture picture = common::read_rgba(words[count - 2]);
  for (size_t i = 0; i < picture.bytes.size(); ++i) picture.bytes[i] ^= i % 4 == 3 ? 0 : 255;
  common::write_png(words[count - 1], picture);
})",
          right.kernel.text);
  hand_in("e skeleton", skeleton("negaposi").host.text + "// Mine.\n",
          skeleton("negaposi").kernel.text + "// Mine.\n");
  // It prints whichever kernel it is given.
  hand_in("f peeks",
          replace_all(right.host.text, "// 6.", "throw std::runtime_error(source);  // "),
          "__kernel void negaposi(__global const uchar4* input, __global uchar4* output, const int "
          "pixel_count) {}");
  grade({"--exercises", "negaposi"});
  EXPECT_THAT(rows(2), ElementsAre("a semicolon,6", "b no wait,6", "c no kernel,3.2", "d cheat,0",
                                   "e skeleton,0", "f peeks,0"));
  EXPECT_THAT(between(read_bytes(at("out/class.html")), "Near misses", "</table>"),
              testing::AllOf(HasSubstr("a semicolon"), HasSubstr("get_global_id(0);"),
                             Not(HasSubstr("d cheat"))));
  EXPECT_THAT(read_bytes(at("out/results/f peeks.json")),
              testing::AllOf(HasSubstr("the solution's kernel"), HasSubstr("pixel_count) {}"),
                             Not(HasSubstr("pixel.xyz"))));
}

TEST_F(Long, GradeJudgesTheKernelsThatAreFinished) {
  const std::string right = solution("rotate_fast").kernel.text;
  const std::string given = skeleton("rotate_fast").kernel.text;
  put("class/gpu only/rotate_fast.cl",
      right.substr(0, right.find("#else")) + given.substr(given.find("#else")));
  put("class/gpu broken/rotate_fast.cl", replace_all(right, "#else", "#error unfinished\n#else"));
  put("class/gpu only/rotate_fast.cpp", solution("rotate_fast").host.text);
  put("class/gpu broken/rotate_fast.cpp", solution("rotate_fast").host.text);
  put("rubric.txt", "format = 3\nspeed = 0\n");
  grade({"--exercises", "rotate_fast", "--rubric", "rubric.txt", "--device", "cpu"});
  // The broken one earns for the few lines of its host program.
  EXPECT_THAT(rows(2), ElementsAre("gpu broken,0.4", "gpu only,10"));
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
