// Every file of a submission that may be work is graded or flagged.
#include <random>

#include "tests/grading/support.hpp"
#include "tutor/base/archive.hpp"
#include "tutor/instructor/submissions/work.hpp"

namespace tutor {
namespace {

class Accounting : public InFolder {
 protected:
  Work work_of(const FileTree& files) const {
    fs::remove_all(at("class"));
    for (const auto& [path, contents] : files) {
      put("class/ada_1_assignsubmission_file_" / path, contents.bytes);
    }
    const Download download(the_course(), at("class"));
    return collect_work(the_course(), {the_course().find("negaposi")},
                        download.submissions().at(0).uploads)[0];
  }

  bool is_graded(const Work& work) const {
    return work.sources && work.sources->host.text == host.bytes &&
           work.sources->kernel.text == kernel.bytes;
  }

  const FileContents host = {solution("negaposi").host.text};
  const FileContents kernel = {solution("negaposi").kernel.text};
};

TEST_F(Accounting, AHalfUnderAnotherEndingOrCaseIsGraded) {
  EXPECT_TRUE(is_graded(work_of({{"negaposi.cxx", host}, {"negaposi.cl", kernel}})));
  EXPECT_TRUE(is_graded(work_of({{"negaposi.cpp", host}, {"negaposi.txt", kernel}})));
  EXPECT_TRUE(is_graded(
      work_of({{"negaposi.cpp", host}, {"Negaposi.cl", kernel}, {"mine.h", {"int mine;"}}})));
}

TEST_F(Accounting, WorkOnlyWhereNoneBelongsIsFlagged) {
  for (const fs::path folder : {"build", "solutions"}) {
    const Work work = work_of({{folder / "negaposi.cpp", host}, {folder / "negaposi.cl", kernel}});
    EXPECT_FALSE(work.sources);
    EXPECT_THAT(work.flag, HasSubstr(folder / "negaposi.cl"));
  }
}

TEST_F(Accounting, AHeaderInAFolderIsTaken) {
  const Work work = work_of({{"negaposi.cpp", {"#include \"util/mine.hpp\"\n" + host.bytes}},
                             {"negaposi.cl", kernel},
                             {"util/mine.hpp", {"int mine;"}}});
  EXPECT_EQ(work.flag, "");
  EXPECT_NE(work.sources.value().find("util/mine.hpp"), nullptr);
}

TEST_F(Accounting, ThousandsOfIncludedFilesAreAllTaken) {
  FileTree files = {{"negaposi.cpp", host},
                    {"negaposi.cl", {"#include \"all.h\"\n" + kernel.bytes}}};
  for (int i = 0; i < 3000; ++i) {
    files[cat("part", i, ".cl")] = {cat("#define PART", i, "\n")};
    files["all.h"].bytes += cat("#include \"part", i, ".cl\"\n");
  }
  EXPECT_EQ(work_of(files).sources.value().headers.size(), 3001U);
}

#ifdef CLTUTOR_HAS_LIBARCHIVE

TEST_F(Accounting, AnArchiveIsKnownByItsContent) {
  write_zip(at("work.zip"), {{"negaposi.cpp", host}, {"negaposi.cl", kernel}});
  for (const char* name : {"submission", "submission.zip (1)"}) {
    EXPECT_TRUE(is_graded(work_of({{name, {read_bytes(at("work.zip"))}}}))) << name;
  }
}

TEST_F(Accounting, RightWorkRenamedNestedAndPackedIsNeverASilentZero) {
  using Names = std::vector<std::string>;
  const Names stems = {"negaposi", "Negaposi", "NEGAPOSI", "negaposi (1)", "negaposi_final",
                       "main",     "ex2",      "übung",    "ada_negaposi", ".negaposi"};
  const Names folders = {"",        "",
                         "src",     "kernels",
                         "build",   "solutions",
                         "Week 1",  "old",
                         "common",  "tutor",
                         ".hidden", "exercises/02_negaposi",
                         "tests",   "cmake-build-debug"};
  int graded = 0;
  for (unsigned seed = 0; seed < 500; ++seed) {
    std::mt19937 random(seed);
    const auto any = [&](const Names& names) { return names[random() % names.size()]; };
    const auto place = [&](const Names& endings) {
      fs::path path = any(folders);
      path /= any(stems);
      return path += any(endings);
    };
    FileTree files = {{"README.md", {"My work."}}};
    files[place({".cpp", ".cpp", ".cxx", ".cc", ".CPP", ".cpp.txt", ".c++"})] = host;
    files[place({".cl", ".cl", ".txt", ".CL", ".ocl", ".cl.txt", ".cl~", ""})] = kernel;
    std::string story = cat("seed ", seed, ":");
    for (const auto& [path, contents] : files) {
      story += " " + path.string();
    }
    for (unsigned depth = random() % 3; depth > 0; --depth) {
      write_zip(at("packed"), files);
      files = {{place({".zip", ".ZIP", "", ".zip (1)", ".dat"}), {read_bytes(at("packed"))}}};
      story += " in " + files.begin()->first.string();
    }
    const Work work = work_of(files);
    graded += is_graded(work) ? 1 : 0;
    EXPECT_TRUE(is_graded(work) || !work.flag.empty()) << story;
  }
  EXPECT_GT(graded, 50) << "Flagging everything would be no grading.";
}

#endif

}  // namespace
}  // namespace tutor
