// An appeal replays a seed, perhaps with another compiler or a later release than graded it.
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/course.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

// These came after 1.2.0, and must have changed no other case's input.
bool is_added(const std::string& exercise, const Case& test) {
  const std::multimap<std::string, std::string> added = {{"video", "2 frames of 257x5"},
                                                         {"mirror_fast", "23x5 "},
                                                         {"rotate_fast", "3x67"},
                                                         {"rotate_fast", "63x2"},
                                                         {"rotate_fast", "127x1 "},
                                                         {"columnsum_fast", "3 rows of 33 "},
                                                         {"reduce", "131 "},
                                                         {"scan", "3701 "},
                                                         {"scan", "7301 "},
                                                         {"compact", "257 "},
                                                         {"compact", "3701 "},
                                                         {"compact", "7301 "},
                                                         {"spmv", "a 4099x"}};
  const auto [first, end] = added.equal_range(exercise);
  const bool is_far = exercise == "softmax" &&
                      (contains(test.name(), "peaks") || test.input().values[0] < -1e38) &&
                      test.input().height == 5;
  return is_far || std::any_of(first, end, [&](const auto& row) {
           return starts_with(test.name(), row.second);
         });
}

std::string fingerprint_of_inputs(const Exercise& exercise, bool of_added) {
  const Spec spec = the_course().spec(exercise, 4711);
  std::string all;
  for (const Stage& stage : spec.stages) {
    for (const Case& test : stage.cases) {
      if (is_added(exercise.name, test) != of_added) {
        continue;
      }
      all += test.name();
      for (const InputFile& input : test.inputs) {
        const std::vector<double>& values = input.grid.values;
        all.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double));
      }
    }
  }
  return fingerprint(all);
}

// Every exercise has a line. Change one only along with its exercise's cases, and on purpose.
TEST(Seed, GivesTheSameInputsInEveryBuild) {
  const std::map<std::string, std::string> released = {
      {"pow2", "209810ab2b3d85f2"},
      {"negaposi", "9e57ada94b2696c6"},
      {"mirror", "34f806f061cf78ce"},
      {"grayscale", "ffd14c412ece9346"},
      {"rotate", "65b6876e5373cb39"},
      {"columnsum", "3e853be87130c83a"},
      {"sobel", "ff478662657ce9c7"},
      {"convolution", "4a0eb08907bfa470"},
      {"sobel_image", "f9f15ff23c7dc4b4"},
      {"convolution_image", "fa8b542759efb7f6"},
      {"resize", "291ed2e462f6944f"},
      {"merge", "b5748300c6d63e2b"},
      {"opticalflow", "ec66359a739df950"},
      {"raycast", "9bf9c848e806bdaa"},
      {"histogram", "c20f0457d87003d6"},
      {"video", "886da1e90c35379f"},
      {"opencv_interop", "9b51ed7e1365880e"},
      {"pow2_fast", "7766b775f7e0f2f7"},
      {"negaposi_fast", "3843b8f0a108b164"},
      {"mirror_fast", "80634688da97771c"},
      {"grayscale_fast", "6ac7a5dc25a5cdf8"},
      {"rotate_fast", "26640e32d4d21b76"},
      {"columnsum_fast", "6faeb51c25285f82"},
      {"sobel_fast", "378f14d483a442f8"},
      {"convolution_fast", "79578d00d4e9e2e2"},
      {"reduce", "1e463bf012230ee2"},
      {"scan", "e633da47eaf902fe"},
      {"compact", "5be2717181eb03b8"},
      {"sort", "089e6e578872182e"},
      {"matmul", "9fcdc9152470ab37"},
      {"matmul_fast", "9fcdc9152470ab37"},
      {"softmax", "52a62ad24bc23749"},
      {"spmv", "983d10b46d0ec649"},
      {"heat", "c85f82c003c52f7e"},
      {"scan_fast", "54a8c8468b263fba"},
      {"sort_fast", "64f19e914035587d"},
  };
  std::string of_added;
  for (const Exercise& exercise : the_course().exercises) {
    EXPECT_EQ(fingerprint_of_inputs(exercise, false), released.at(exercise.name)) << exercise.name;
    of_added += fingerprint_of_inputs(exercise, true);
  }
  EXPECT_EQ(the_course().exercises.size(), released.size());
  EXPECT_EQ(fingerprint(of_added), "a5341d84891f3094");
}

}  // namespace
}  // namespace tutor
