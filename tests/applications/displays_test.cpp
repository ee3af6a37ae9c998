// The pictures that stand for a flow, a histogram and a clip.
#include "common/io/contact_sheet.hpp"
#include "common/io/flow.hpp"
#include "common/io/histogram.hpp"
#include "tests/common/support.hpp"

namespace {

using Bytes = std::vector<std::uint8_t>;

TEST(FlowColours, ShowDirectionAsHue) {
  const common::Array flow =
      array_of({1, 5, 4}, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, NAN, 0, 0, 0});
  EXPECT_EQ(common::colour_flow(flow).bytes,
            (Bytes{255, 0, 0, 0, 255, 255, 128, 255, 0, 0, 0, 0, 0, 0, 0}));
  EXPECT_EQ(common::colour_flow(common::Array({1, 1, 4})).bytes, (Bytes{0, 0, 0}));
}

TEST(HistogramPlot, DrawsBarsInProportion) {
  common::Array counts({3, 256});
  counts.values[10] = 1000;
  counts.values[256 + 20] = 250;
  const common::Picture plot = common::plot_histogram(counts);
  std::array<int, 3> excess = {};  // Greys cancel out.
  for (size_t i = 0; i < plot.bytes.size(); ++i) {
    excess[i % 3] += plot.bytes[i] - plot.bytes[i - i % 3 + 2];
  }
  EXPECT_GT(excess[1], 0);
  EXPECT_EQ(excess[0], 4 * excess[1]);
}

TEST(ContactSheet, SpreadsItsFramesOverTheClip) {
  common::ContactSheet sheet(1, 1);
  for (std::uint8_t frame = 0; frame < 45; ++frame) {
    sheet.add(Bytes{frame, 1, 1}.data());
  }
  const Bytes bytes = sheet.picture().bytes;
  Bytes shown;
  for (size_t i = 0; i < bytes.size(); i += 3) {
    if (bytes[i + 1] != 0) {
      shown.push_back(bytes[i]);
    }
  }
  EXPECT_EQ(shown, (Bytes{0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44}));
}

using Histogram = InScratchFolder;

TEST_F(Histogram, SaysWhenACountIsRounded) {
  const auto note_for = [](std::uint32_t count) {
    testing::internal::CaptureStderr();
    common::write_histogram("counts.csv", std::vector<std::uint32_t>(size_t{3} * 256, count));
    return testing::internal::GetCapturedStderr();
  };
  EXPECT_EQ(note_for(1 << 24), "");
  EXPECT_TRUE(contains(note_for((1 << 24) + 1), "rounded"));
}

}  // namespace
