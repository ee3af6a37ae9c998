#include "tutor/judging/speed/tiling.hpp"

#include "tests/speed/support.hpp"

namespace tutor {
namespace {

// Small enough for the reference to work out all of it, with several tiles between the edges.
constexpr int tiled_side = 320;

class TimedCases : public testing::TestWithParam<const char*> {};

TEST_P(TimedCases, AcceptTheReferencesResultAndNoValueWrong) {
  const Tiling tiling(timed_case_of(GetParam()), tiled_side);
  const TemporaryFolder folder;
  const Format& format = *tiling.model().output;
  const std::string file = folder.path() / tiling.model().output_file();
  const auto accepts = [&](const Grid& result) {
    format.write(file, result);
    return tiling.expected().accepts(tiling.read_output(file));
  };

  tiling.write_input(file);
  const Case whole = timed_case_of(GetParam()).make({"whole", format.read(file)});
  ASSERT_EQ(whole.input().width, tiled_side);
  const Grid right = whole.expect(whole).grid;
  EXPECT_TRUE(accepts(right));
  EXPECT_FALSE(accepts(whole.input()));
  EXPECT_FALSE(accepts(Grid(tiled_side, tiled_side - 1, right.channels)));
  for (const int at : {0, 70, 200, tiled_side - 1}) {
    Grid wrong = right;
    wrong.at(at, at) += wrong.at(at, at) < 128 ? 50 : -50;
    EXPECT_FALSE(accepts(wrong)) << "at " << at;
  }
}

INSTANTIATE_TEST_SUITE_P(Speed, TimedCases,
                         testing::Values("pow2", "negaposi", "mirror", "grayscale", "rotate",
                                         "columnsum", "sobel", "convolution"),
                         [](const auto& test) { return std::string(test.param); });

}  // namespace
}  // namespace tutor
