// Which kernels of an exercise are judged, and when a half can be exchanged for the solution's.
#include "tutor/judging/halves.hpp"

#include <gtest/gtest.h>

#include "tests/course.hpp"
#include "tutor/judging/targets.hpp"

namespace tutor {
namespace {

Sources kernel(const std::string& text) {
  return {{}, {"k.cl", {}, text}};
}

TEST(Halves, SignaturesMatchWhateverTheParametersAreCalled) {
  const Sources ours = kernel("__kernel void f(__global const uint* restrict in, int n) {}");
  EXPECT_TRUE(signatures_match(
      kernel("kernel __attribute__((x(1))) void f(global unsigned int *a /* ) */,\n const int b) {}"
             "kernel void spare(int a) {}"),
      ours));
  for (const char* other :
       {"kernel void f(global uint* in, uint n) {}", "kernel void g(global uint* in, int n) {}",
        "kernel void f(global uint* in) {}", "// kernel void f(global uint* in, int n) {}",
        "kernel void f(", "kernel"}) {
    EXPECT_FALSE(signatures_match(kernel(other), ours)) << other;
  }
}

TEST(Halves, EverySkeletonHasItsSolutionsSignaturesAndNothingElseDoes) {
  for (const Exercise& exercise : the_course().exercises) {
    const Sources solution = solution_sources(the_course(), exercise);
    const bool is_blank_page = exercise.name == "heat";
    EXPECT_EQ(signatures_match(skeleton_sources(the_course(), exercise), solution), !is_blank_page)
        << exercise.name;
    EXPECT_FALSE(signatures_match(kernel(""), solution)) << exercise.name;
  }
}

TEST(Targets, TheFinishedKernelsAreJudgedOrElseTheOneBegun) {
  const std::string gpu = "  TODO(\"GPU: a\");\n";
  const std::string cpu = "  TODO(\"CPU: a\");\n";
  const Sources skeleton = kernel(gpu + gpu + cpu + cpu);
  const auto judged = [&](const std::string& text) {
    return targets_to_judge(skeleton, kernel(text));
  };
  EXPECT_EQ(judged(cpu), std::vector{Target::gpu});
  EXPECT_EQ(judged(gpu + "// " + cpu), std::vector{Target::cpu});
  EXPECT_EQ(judged(""), (std::vector{Target::gpu, Target::cpu}));
  EXPECT_EQ(judged(gpu + cpu + cpu).front(), Target::gpu);
  EXPECT_EQ(judged(gpu + gpu + cpu).front(), Target::cpu);
}

}  // namespace
}  // namespace tutor
