#include "common/io/file.hpp"

#include <sys/resource.h>

#include <csignal>

#include "tests/common/support.hpp"

namespace {

using namespace std::string_literals;
using common::read_text;

void write_text(const std::string& path, const std::string& text) {
  common::write_file(path, [&](std::FILE* file) { std::fputs(text.c_str(), file); });
}

int files_here() {
  return static_cast<int>(std::distance(fs::directory_iterator("."), fs::directory_iterator()));
}

using ReadText = InScratchFolder;

TEST_F(ReadText, GivesUtf8HoweverItWasSaved) {
  for (const std::string& bytes : {"a\né€"s, "\ufeffa\r\né€"s, "a\ré€"s, "a\r\n\xe9\x80"s,
                                   "\xff\xfe"
                                   "a\0\r\0\n\0\xe9\0\xac\x20"s,
                                   "\xfe\xff\0a\0\n\0\xe9\x20\xac"s, "a\0\n\0\xe9\0\xac\x20"s}) {
    EXPECT_EQ(read_text(save("a", bytes)), "a\né€");
  }
  EXPECT_EQ(read_text(save("a", "")), "");
}

TEST_F(ReadText, JoinsSurrogatePairsAndMarksHalves) {
  EXPECT_EQ(read_text(save("a", "\xff\xfe\x3d\xd8\0\xde"s)), "\U0001f600");
  EXPECT_EQ(read_text(save("a", "\xff\xfe\x3d\xd8x\0y"s)), "\ufffdx\ufffd");
  EXPECT_EQ(read_text(save("a", "\xed\xa0\x80")), "í\u00a0€");
  EXPECT_EQ(read_text(save("a", "\xf5\x80\x80\x81")), "õ€€\ufffd");
}

TEST_F(ReadText, NamesWhatIsWrong) {
  fs::create_directory("folder");
  EXPECT_FAILS(read_text("folder"), "folder: this is a folder");
  EXPECT_FAILS(read_text("gone"), "gone: cannot be read: No such file");
  EXPECT_FAILS(read_text(save("a.csv", "PK\3\4....")), ".xlsx");
  EXPECT_FAILS(read_text(save("a.csv", "abc\0def"s)), "binary data");
}

using WriteFile = InScratchFolder;

TEST_F(WriteFile, ReplacesAFileAndKeepsItsPermissions) {
  const fs::perms only_mine = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(save("a", "old and longer"), only_mine);
  write_text("a", "new");
  EXPECT_EQ(contents("a"), "new");
  EXPECT_EQ(fs::status("a").permissions(), only_mine);
  EXPECT_EQ(files_here(), 1);
}

TEST_F(WriteFile, KeepsTheOldFileIfTheWriterFails) {
  const auto give_up = [](std::FILE* file) {
    std::fputs("half", file);
    throw std::runtime_error("gave up");
  };
  EXPECT_FAILS(common::write_file(save("a", "old"), give_up), "gave up");
  EXPECT_EQ(contents("a"), "old");
  EXPECT_EQ(files_here(), 1);
}

TEST_F(WriteFile, KeepsTheOldFileIfRoomRunsOut) {
  save("a", "old");
  rlimit before{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &before), 0);
  const rlimit tight = {10, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &tight), 0);
  // The short text fails only when the file is closed.
  const std::string failures[] = {failure_of([] { write_text("a", std::string(20, 'x')); }),
                                  failure_of([] { write_text("a", std::string(1 << 16, 'x')); })};
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  for (const std::string& failure : failures) {
    EXPECT_EQ(failure, "a: cannot be written: File too large");
  }
  EXPECT_EQ(contents("a"), "old");
  EXPECT_EQ(files_here(), 1);
}

TEST_F(WriteFile, WritesThroughLinks) {
  fs::create_directory("folder");
  fs::create_symlink("target", "folder/link");
  for (const char* text : {"the target is new", "the target exists"}) {
    write_text("folder/link", text);
    EXPECT_TRUE(fs::is_symlink("folder/link"));
    EXPECT_EQ(contents("folder/target"), text);
  }
  fs::create_symlink("loop", "loop");
  EXPECT_FAILS(write_text("loop", "x"), "symbolic links");
}

TEST_F(WriteFile, NamesWhatIsWrong) {
  fs::permissions(save("a", "old"), fs::perms::owner_read);
  EXPECT_FAILS(write_text("a", "new"), "a: cannot be written: the file is read-only");
  EXPECT_EQ(contents("a"), "old");
  EXPECT_FAILS(write_text("gone/a", "new"), "gone/a: cannot be written: its folder does not exist");
  EXPECT_FAILS(write_text(".", "new"), "this is a folder");
}

TEST_F(WriteFile, WritesToDevicesWithoutReplacingThem) {
  ASSERT_TRUE(common::is_device("/dev/null"));
  write_text("/dev/null", "x");
  EXPECT_TRUE(fs::is_character_file("/dev/null"));
#ifdef __linux__
  EXPECT_FAILS(write_text("/dev/full", "x"), "the disk is full");
#endif
}

}  // namespace
