#include "common/io/picture.hpp"

#include <algorithm>
#include <numeric>

#include "common/io/limits.hpp"
#include "tests/common/png_builder.hpp"
#include "tests/common/support.hpp"

namespace {

using namespace std::string_literals;
using Bytes = std::vector<std::uint8_t>;
using common::Picture;

Picture read(const std::string& bytes) {
  return common::read_rgba(save("a.png", bytes));
}

// Random samples. The first pixel's colour is made transparent, where the type has no alpha.
void fill_randomly(PngFile& png, std::mt19937& random) {
  png.samples.resize(png.width * png.height * png.channels());
  std::generate(png.samples.begin(), png.samples.end(),
                [&] { return random() % (1 << png.depth); });
  std::string transparency;
  if (png.type == PngFile::palette) {
    std::string colours;
    for (int i = 0; i < 1 << png.depth; ++i) {
      colours += big_endian(i << 16 | (255 - i) << 8 | 7, 3);
      transparency += big_endian(i == png.samples[0] ? 0 : 255, 1);
    }
    png.extra_chunks = chunk("PLTE", colours) + chunk("tRNS", transparency);
  } else if (png.channels() % 2 == 1) {
    for (int channel = 0; channel < png.channels(); ++channel) {
      transparency += big_endian(png.samples[channel], 2);
    }
    png.extra_chunks = chunk("tRNS", transparency);
  }
}

Bytes expected_rgba(const PngFile& png) {
  const int channels = png.channels();
  const auto level = [&](int sample) {
    return std::lround(sample * 255.0 / ((1 << png.depth) - 1));
  };
  Bytes rgba;
  for (size_t i = 0; i < png.samples.size(); i += channels) {
    const int* pixel = &png.samples[i];
    const int listed[] = {pixel[0], 255 - pixel[0], 7};
    for (int channel = 0; channel < 3; ++channel) {
      rgba.push_back(png.type == PngFile::palette ? listed[channel]
                                                  : level(pixel[channels > 2 ? channel : 0]));
    }
    const bool clear = std::equal(pixel, pixel + channels, png.samples.begin());
    rgba.push_back(channels % 2 == 0 ? level(pixel[channels - 1]) : clear ? 0 : 255);
  }
  return rgba;
}

using ReadPng = InScratchFolder;

TEST_F(ReadPng, TakesEveryColourTypeDepthAndInterlacing) {
  const std::vector<std::pair<PngFile::ColourType, std::vector<int>>> formats = {
      {PngFile::grey, {1, 2, 4, 8, 16}},
      {PngFile::palette, {1, 2, 4, 8}},
      {PngFile::rgb, {8, 16}},
      {PngFile::grey_alpha, {8, 16}},
      {PngFile::rgba, {8, 16}}};
  const std::pair<int, int> sizes[] = {{1, 1}, {1, 9}, {9, 1}, {3, 2}, {19, 13}};
  std::mt19937 random(1);
  for (const auto& [type, depths] : formats) {
    for (const int depth : depths) {
      for (int i = 0; i < 10; ++i) {
        PngFile png{sizes[i / 2].first, sizes[i / 2].second, type, depth, i % 2 == 1};
        fill_randomly(png, random);
        const Picture picture = read(png.bytes());
        EXPECT_EQ(picture.width, png.width);
        EXPECT_EQ(picture.bytes, expected_rgba(png))
            << "type " << type << ", depth " << depth << ", case " << i;
      }
    }
  }
}

TEST_F(ReadPng, RoundsEvery16BitSampleAndAppliesNoGamma) {
  PngFile png{256,
              256,
              PngFile::grey,
              16,
              false,
              std::vector<int>(65536),
              chunk("gAMA", big_endian(100000))};
  std::iota(png.samples.begin(), png.samples.end(), 0);
  const Picture picture = read(png.bytes());
  for (const int sample : png.samples) {
    ASSERT_EQ(picture.bytes[4 * sample], std::lround(sample / 257.0));
    ASSERT_EQ(picture.bytes[4 * sample + 3], 255);
  }
}

TEST_F(ReadPng, SaysNothingAboutABadProfile) {
  const PngFile png{1, 1, PngFile::rgb, 8, false, {1, 2, 3}, chunk("iCCP", "name\0\0rubbish"s)};
  testing::internal::CaptureStderr();
  EXPECT_EQ(read(png.bytes()).bytes, (Bytes{1, 2, 3, 255}));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(ReadPng, NotesDroppedTransparencyOnlyIfThereWasAny) {
  for (const int alpha : {255, 254}) {
    save("a.png", PngFile{2, 1, PngFile::rgba, 8, false, {1, 2, 3, 255, 4, 5, 6, alpha}}.bytes());
    testing::internal::CaptureStderr();
    const Picture picture = common::read_rgb("a.png");
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              alpha == 255 ? "" : "a.png: note: its transparency was dropped\n");
    EXPECT_EQ(picture.channels, 3);
    EXPECT_EQ(picture.bytes, (Bytes{1, 2, 3, 4, 5, 6}));
  }
}

TEST_F(ReadPng, NamesWhatAFileReallyIs) {
  EXPECT_FAILS(read("\xff\xd8\xff\xe0"), "a.png: this is a JPEG picture, not a PNG picture");
  EXPECT_FAILS(read("\xff\xd8\xff\xe0"), "\n  convert 'a.png' -auto-orient converted.png");
  EXPECT_FAILS(read("GIF89a"), "GIF");
  EXPECT_FAILS(read("RIFF1234WEBPVP8 "), "WebP");
  EXPECT_FAILS(read("\0\0\0\x18"
                    "ftypheic"s),
               "HEIC");
  EXPECT_FAILS(read(PngFile().bytes().insert(8, chunk("CgBI", "1234"))), "CgBI");
  EXPECT_FAILS(read("<html>"), "this is not a PNG picture");
  EXPECT_FAILS(read(""), "the file is empty");
}

TEST_F(ReadPng, RefusesAFileCutOffOrChangedAnywhere) {
  PngFile png{5, 3, PngFile::rgba};
  std::mt19937 random(2);
  fill_randomly(png, random);
  const std::string whole = png.bytes();
  for (size_t i = 4; i < whole.size(); ++i) {
    EXPECT_FAILS(read(whole.substr(0, i)), "cut off") << "at byte " << i;
    std::string changed = whole;
    changed[i] ^= 1;
    EXPECT_FAILS(read(changed), "damaged") << "at byte " << i;
  }
}

TEST_F(ReadPng, ForgivesABadChecksumOnlyWhereNoPixelDependsOnIt) {
  const auto with_damaged = [](const char* name) {
    PngFile png;
    png.extra_chunks = chunk(name, "a\0"s);
    png.extra_chunks.back() ^= 1;
    return png.bytes();
  };
  EXPECT_EQ(read(with_damaged("tEXt")).bytes, (Bytes{0, 0, 0, 255}));
  EXPECT_FAILS(read(with_damaged("tRNS")), "damaged");
}

TEST_F(ReadPng, JudgesTheSizeByTheHeader) {
  EXPECT_FAILS(read(PngFile{65536, 1}.bytes()), "a.png: 65536x1 pixels is too large");
  EXPECT_FAILS(read(PngFile{1, 2147483647}.bytes()), "65535 on a side");
  EXPECT_FAILS(read(PngFile{16384, 16385}.bytes()), "2^28");
  EXPECT_FAILS(read(PngFile{1000, 1000}.bytes()), "Not enough image data");
}

TEST(Limits, AllowTheLimitItselfAndNoMore) {
  EXPECT_EQ(common::checked_pixel_count("a", 16384, 16384), 268435456u);
  EXPECT_EQ(common::checked_pixel_count("a", 65535, 1), 65535u);
  EXPECT_EQ(common::checked_value_count("a", {1 << 28}), 268435456u);
  EXPECT_FAILS(Picture(65535, 65535, 4), "too large");
  EXPECT_FAILS(Picture(-1, -1, 4), "too small");
  EXPECT_FAILS(common::Array({(1 << 28) + 1}), "too large");
  EXPECT_FAILS(common::Array({1 << 16, 1 << 16, 1 << 16, 1 << 16}), "too large");
}

using WritePng = InScratchFolder;

TEST_F(WritePng, RandomPicturesReadBack) {
  std::mt19937 random(3);
  for (int i = 0; i < 30; ++i) {
    const int channels = i % 3 == 0 ? 1 : 2 + i % 3;
    Picture picture(1 + random() % 40, 1 + random() % 40, channels);
    std::generate(picture.bytes.begin(), picture.bytes.end(), std::ref(random));
    common::write_png("a.PNG", picture);
    const Picture back = common::read_rgba("a.PNG");
    ASSERT_EQ(back.width, picture.width);
    ASSERT_EQ(back.height, picture.height);
    for (size_t j = 0; j < picture.bytes.size(); ++j) {
      ASSERT_EQ(back.bytes[j / channels * 4 + j % channels], picture.bytes[j]);
    }
  }
}

TEST_F(WritePng, RefusesWhatWouldNotBeAPng) {
  Picture picture(2, 2, 4);
  EXPECT_FAILS(common::write_png("a.jpg", picture), "must end in .png, not .jpg");
  picture.bytes.pop_back();
  EXPECT_FAILS(common::write_png("a.png", picture), "width * height * channels");
  EXPECT_TRUE(fs::is_empty("."));
}

}  // namespace
