// A broken tool, or one of another version, is never the student's fault.
#include "tests/diagnoses/variant.hpp"
#include "tests/grading/commands.hpp"
#include "tutor/running/simulator_state.hpp"

namespace tutor {
namespace {

void hand_in_variant(const fs::path& folder, const std::string& name, const std::string& title) {
  const fs::path file = cat(SOURCE_DIR "/tests/diagnoses/", name, ".txt");
  for (const SourceFile& source :
       diagnoses::load_variant(file, title, solution(name)).sources.all()) {
    write_bytes(folder / source.name, source.text);
  }
}

// The words that start the tutor with a script in place of Oclgrind. "$real" is the real one.
Words with_oclgrind(const fs::path& folder, const std::string& script) {
  write_bytes(folder / "oclgrind",
              cat("#!/bin/sh\nreal=", shell_quote(find_oclgrind()), "\n", script, "\n"));
  fs::permissions(folder / "oclgrind", fs::perms::owner_exec, fs::perm_options::add);
  return {"env", cat("PATH=", folder.string(), ":", variable("PATH")), CLTUTOR};
}

struct Damage {
  const char* title;
  const char* source;  // Of what stands in for the plugin.
  const char* symptom;
};

class BrokenPlugin : public Commands, public testing::WithParamInterface<Damage> {};

TEST_P(BrokenPlugin, IsNamedByDoctorAndStopsGrade) {
  const Words tutor = {copy_of_tutor(at("tutor"), SOURCE_DIR)};
  const std::string plugin = at("tutor/lib/cltutor") / plugin_path().filename();
  ASSERT_TRUE(run({installation().compiler, "-shared", "-fPIC", "-o", plugin,
                   put("plugin.cpp", GetParam().source)})
                  .succeeded());
  EXPECT_THAT(on_one_line(cltutor({"doctor"}, 1, tutor)),
              testing::AllOf(HasSubstr(plugin), HasSubstr(GetParam().symptom),
                             HasSubstr("This machine is not ready")));
  put("class/ada/negaposi.cl", solution("negaposi").kernel.text);
  EXPECT_THAT(grade({"--exercises", "negaposi"}, 1, tutor),
              testing::AllOf(HasSubstr("Nothing was graded"), HasSubstr(plugin)));
  EXPECT_FALSE(fs::exists(at("out/grades.csv")));
}

INSTANTIATE_TEST_SUITE_P(
    Tools, BrokenPlugin,
    testing::Values(
        Damage{"unloadable", "extern int gone; int* used = &gone;", "undefined symbol: gone"},
        Damage{"idle",
               R"(extern "C" { void initializePlugins(void*) {} void releasePlugins(void*) {} })",
               "misses a read out of bounds"},
        Damage{"crashing", R"(extern "C" void initializePlugins(void*) { __builtin_trap(); })",
               "crashes"}),
    [](const auto& test) { return test.param.title; });

TEST_F(Long, WithABrokenPluginCheckStillFindsABadReadAndBlamesNoProgram) {
  const Words tutor = {copy_of_tutor(at("tutor"), SOURCE_DIR)};
  const fs::path plugin = put("tutor/lib/cltutor" / plugin_path().filename(), "not a library");
  EXPECT_THAT(cltutor({"check", "--solutions", "negaposi"}, 0, tutor),
              testing::AllOf(HasSubstr("negaposi: passed\n"), HasSubstr(plugin.string()),
                             Not(HasSubstr("PROGRAM ITSELF"))));
  hand_in_variant(at("work"), "negaposi", "no_guard");
  EXPECT_THAT(cltutor({"check", "negaposi", "--from", "work"}, 1, tutor),
              HasSubstr("[out_of_bounds]"));
  EXPECT_THAT(cltutor({"profile", "--solutions", "negaposi"}, 1, tutor),
              HasSubstr(plugin.string()));
}

// As when it is upgraded during a `watch`: the plugin loads for the first trial, and never again.
TEST_F(Long, APluginThatBreaksLaterBlamesNoProgram) {
  const Words tutor = with_oclgrind(at("bin"), R"(
    [ ! -e "$0.tried" ] || [ -z "$OCLGRIND_PLUGINS" ] || OCLGRIND_PLUGINS=/dev/null
    [ "$1" = --version ] || touch "$0.tried"
    exec "$real" "$@")");
  EXPECT_THAT(cltutor({"check", "--solutions", "negaposi"}, 0, tutor),
              testing::AllOf(HasSubstr("memory not checked"), HasSubstr(plugin_path().string()),
                             Not(HasSubstr("PROGRAM ITSELF"))));
}

TEST_F(Commands, AnOclgrindThatDoesNotStartIsNamedInPlaceOfThePlugin) {
  const Words tutor = with_oclgrind(at("bin"), "echo 'libLLVM is gone' >&2; exit 127");
  const auto names_oclgrind =
      testing::AllOf(HasSubstr(at("bin/oclgrind").string()), HasSubstr("libLLVM is gone"),
                     Not(HasSubstr(plugin_path().string())));
  EXPECT_THAT(on_one_line(cltutor({"doctor"}, 1, tutor)), names_oclgrind);
  EXPECT_THAT(cltutor({"check", "--solutions", "negaposi"}, 0, tutor),
              testing::AllOf(HasSubstr("memory not checked"), names_oclgrind));
}

TEST_F(Long, CountsFromAnotherOclgrindFailNobody) {
  const Words tutor = with_oclgrind(at("bin"), R"(
    [ "$1" != --version ] || { printf '\nOclgrind 26.03.1\n'; exit; }
    exec "$real" "$@")");
  EXPECT_THAT(cltutor({"doctor"}, 0, tutor), HasSubstr("Oclgrind 26.03.1"));
  hand_in_variant(at("class/ada"), "matmul", "no_tiles");
  EXPECT_THAT(cltutor({"check", "matmul", "--from", "class/ada"}, 0, tutor),
              HasSubstr("come from Oclgrind 21.10. This machine has 26.03.1"));

  put("class/alan/matmul.cl", solution("matmul").kernel.text);  // It earns by a repair.
  EXPECT_THAT(grade({"--exercises", "matmul", "--no-sandbox"}, 0, tutor),
              HasSubstr("speed could not be checked, as the limits on counts are for Oclgrind"));
  EXPECT_THAT(rows(2), ElementsAre("ada,", "alan,"));
  grade({"--no-sandbox"});
  EXPECT_THAT(rows(2), ElementsAre("ada,5", "alan,4.4"));
}

}  // namespace
}  // namespace tutor
