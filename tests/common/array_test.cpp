#include "common/io/array.hpp"

#include <algorithm>
#include <limits>

#include "common/check.hpp"
#include "common/io/filter.hpp"
#include "common/io/picture.hpp"
#include "tests/common/support.hpp"

namespace {

using namespace std::string_literals;
using common::Array;
using common::read_array;
using common::read_filter;
using common::write_array;

std::string npy_with(const std::string& header, int version = 1) {
  return "\x93NUMPY"s + static_cast<char>(version) + '\0' + static_cast<char>(header.size()) +
         std::string(version == 1 ? 1 : 3, '\0') + header;
}

std::string npy(const std::string& type, const std::string& shape, bool fortran = false) {
  return npy_with("{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") +
                  ", 'shape': " + shape + ", }\n");
}

Array read_npy(const std::string& bytes) {
  return read_array(save("a.npy", bytes));
}

using Npy = InScratchFolder;

TEST_F(Npy, ReadsEveryPlainTypeInBothByteOrders) {
  const std::tuple<std::string, std::string, float> cases[] = {
      {"b1", "\1", 1},
      {"i1", "\xfe", -2},
      {"u1", "\xfe", 254},
      {"i2", "\xff\xfe", -2},
      {"u2", "\xff\xfe", 65534},
      {"i4", "\xff\xff\xff\xfe", -2},
      {"u4", "\x80\0\0\0"s, 0x1p31f},
      {"i8", "\x80\0\0\0\0\0\0\0"s, -0x1p63f},
      {"u8", "\x80\0\0\0\0\0\0\0"s, 0x1p63f},
      {"f2", "\xc1\0"s, -2.5f},
      {"f2", "\x7b\xff", 65504},
      {"f2", "\0\1"s, 0x1p-24f},
      {"f2", "\xfc\0"s, -INFINITY},
      {"f2", "\x7e\0"s, NAN},
      {"f4", "\x3f\xc0\0\0"s, 1.5f},
      {"f8", "\x3f\xb9\x99\x99\x99\x99\x99\x9a", 0.1f}};
  for (const auto& [type, big_endian, value] : cases) {
    const std::string little_endian(big_endian.rbegin(), big_endian.rend());
    EXPECT_TRUE(same(read_npy(npy(">" + type, "(1,)") + big_endian), array_of({1}, {value})))
        << type;
    EXPECT_TRUE(same(read_npy(npy("<" + type, "()") + little_endian), array_of({}, {value})))
        << type;
  }
}

TEST_F(Npy, RefusesAnIntegerThatAFloatWouldChange) {
  const std::tuple<std::string, std::string, const char*> cases[] = {
      {">i4", "\xfe\xff\xff\xff", "the integer -16777217 would become -16777216"},
      {">u4", "\xff\xff\xff\xff", "the integer 4294967295 would become 4294967296"},
      {">i8", "\0\0\0\0\x01\x34\xd6\xe5"s, "the integer 20240101 would become 20240100"},
      {">i8", "\x40\0\0\0\0\0\0\1"s, "4611686018427387905 would become 4611686018427387904"},
      {">u8", std::string(8, '\xff'), "would become 18446744073709551616"}};
  for (const auto& test : cases) {
    EXPECT_FAILS(read_npy(npy(std::get<0>(test), "(1,)") + std::get<1>(test)), std::get<2>(test));
  }
}

TEST_F(Npy, ReordersFortranArrays) {
  EXPECT_TRUE(same(read_npy(npy("|u1", "(2, 3)", true) + "\1\4\2\5\3\6"),
                   array_of({2, 3}, {1, 2, 3, 4, 5, 6})));
  EXPECT_TRUE(same(read_npy(npy("|u1", "(2, 3, 2)", true) + "\1\7\3\11\5\13\2\10\4\12\6\14"),
                   array_of({2, 3, 2}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})));
}

TEST_F(Npy, ReadsVersionsOneToThreeInAnySpelling) {
  const std::string header = R"({"shape":(2L,),"fortran_order":False,"descr":"u1"})";
  for (const int version : {1, 2, 3}) {
    EXPECT_TRUE(same(read_npy(npy_with(header, version) + "\1\2"), array_of({2}, {1, 2})));
  }
  EXPECT_FAILS(read_npy(npy_with(header, 4)), "version 4");
}

TEST_F(Npy, NamesWhatIsWrong) {
  EXPECT_FAILS(read_npy("1,2,3"), "a.npy: this is not a NumPy array");
  EXPECT_FAILS(read_npy(npy("<c8", "(1,)")), "type '<c8'");
  EXPECT_FAILS(read_npy(npy("", "(1,)")), "type ''");
  EXPECT_FAILS(read_npy(npy_with("{'descr': [('x', '<f4')]}")), "named fields");
  EXPECT_FAILS(read_npy(npy_with("{'descr': '<f4'}")), "header is damaged");
  EXPECT_FAILS(read_npy(npy("<f4", "(-1,)")), "header is damaged");
  EXPECT_FAILS(read_npy("\x93NUMPY\2\0\xff\xff\xff\xff"s), "claims 4294967295 bytes");
  EXPECT_FAILS(read_npy(npy("<f4", "(3, 0)")), "the array is empty");
  EXPECT_FAILS(read_npy(npy("<f4", "(4294967296, 4294967296)")), "too large");
  EXPECT_FAILS(read_npy(npy(">f8", "()") + "\x7f\0\0\0\0\0\0\0"s), "too large for float32");
  const std::string whole = npy("<u2", "(2,)") + "abcd";
  for (size_t size = 6; size < whole.size(); ++size) {
    EXPECT_FAILS(read_npy(whole.substr(0, size)), "cut off");
  }
}

TEST_F(Npy, WritesTheBytesThatNumPyDoes) {
  write_array("a.npy", array_of({1}, {1.5f}));
  EXPECT_EQ(contents("a.npy"),
            "\x93NUMPY\1\0v\0{'descr': '<f4', 'fortran_order': False, 'shape': (1,), }"s +
                std::string(60, ' ') + "\n\0\0\xc0\x3f"s);
}

using ArrayFile = InScratchFolder;

TEST_F(ArrayFile, RandomBitsReadBackExactly) {
  using Float = std::numeric_limits<float>;
  const std::vector<float> awkward = {
      NAN,          INFINITY, -INFINITY, -0.0f,        Float::denorm_min(),
      Float::max(), 1.234f,   1,         9.9999994e9f, -1.0000001e-4f};
  std::mt19937 random(4);
  for (const std::vector<size_t>& shape : {std::vector<size_t>{10}, {1, 10}, {5, 2}, {131, 127}}) {
    Array array(shape);
    for (float& value : array.values) {
      const std::uint32_t bits = random();
      std::memcpy(&value, &bits, sizeof(value));
    }
    std::copy(awkward.begin(), awkward.end(), array.values.begin());
    for (const char* path : {"a.npy", "a.csv", "a.tsv", "a.TXT"}) {
      write_array(path, array);
      EXPECT_TRUE(same(read_array(path), array)) << path;
    }
  }
}

TEST_F(ArrayFile, WrittenValuesNeverLookLikeThousands) {
  const Array array = array_of({3, 2}, {1.234e10f, 0, 1.234f, 0, 5, 0});
  write_array("a.tsv", array);
  EXPECT_TRUE(same(read_array("a.tsv"), array));
}

TEST_F(ArrayFile, TextIsShortAndPlain) {
  const Array array = array_of({2, 2}, {0.1f, 1000000, -2, 1e-20f});
  write_array("a.csv", array);
  EXPECT_EQ(contents("a.csv"), "0.1,1000000\n-2,1e-20\n");
  testing::internal::CaptureStdout();
  common::print_array(array);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "0.1 1000000\n-2 1e-20\n");
}

TEST_F(ArrayFile, APictureIsReadAsItsUnroundedMean) {
  common::Picture picture(2, 1, 4);
  picture.bytes = {1, 0, 0, 255, 255, 255, 255, 0};
  common::write_png("a.png", picture);
  EXPECT_TRUE(same(read_array("a.png"), array_of({1, 2}, {1.0f / 3, 255})));
}

TEST_F(ArrayFile, APictureIsWrittenFromMinimumToMaximum) {
  write_array("a.png", array_of({2, 3}, {-3e38f, 0, 3e38f, NAN, INFINITY, -INFINITY}));
  EXPECT_TRUE(same(read_array("a.png"), array_of({2, 3}, {0, 128, 255, 0, 255, 0})));
  write_array("a.png", array_of({2}, {7, 7}));
  EXPECT_TRUE(same(read_array("a.png"), array_of({2, 1}, {0, 0})));
}

TEST_F(ArrayFile, TheEndingMustFit) {
  const Array cube({2, 2, 2});
  EXPECT_FAILS(write_array("a.xlsx", cube), "a.xlsx: the name of an array file must end in .npy");
  EXPECT_FAILS(write_array("a.csv", cube), "only a .npy file");
  EXPECT_FAILS(write_array("a.png", Array({65536})), "a.png: 1x65536 pixels is too large");
  EXPECT_TRUE(fs::is_empty("."));
  EXPECT_FAILS(read_array(save("a.dat", "1")), "must end in .npy");
  EXPECT_FAILS(read_array("."), "this is a folder");
  write_array("a.npy", cube);
  EXPECT_TRUE(same(read_array("a.npy"), cube));
  EXPECT_FAILS(common::read_matrix("a.npy"), "3 dimensions");
  EXPECT_FAILS(read_array(save("a.csv", contents("a.npy"))), "this is a NumPy array, not text");
}

using Filter = InScratchFolder;

TEST_F(Filter, HasTheSixNames) {
  EXPECT_TRUE(same(read_filter("identity"), array_of({1, 1}, {1})));
  EXPECT_TRUE(same(read_filter("box3"), array_of({3, 3}, std::vector<float>(9, 1.0f / 9))));
  EXPECT_TRUE(same(read_filter("sharpen"), array_of({3, 3}, {0, -1, 0, -1, 5, -1, 0, -1, 0})));
  EXPECT_TRUE(same(read_filter("emboss"), array_of({3, 3}, {-2, -1, 0, -1, 1, 1, 0, 1, 2})));
  EXPECT_TRUE(same(read_filter("laplacian"), array_of({3, 3}, {0, 1, 0, 1, -4, 1, 0, 1, 0})));
  const float binomial[] = {1, 4, 6, 4, 1};
  Array gaussian({5, 5});
  for (int i = 0; i < 25; ++i) {
    gaussian.values[i] = binomial[i / 5] * binomial[i % 5] / 256;
  }
  EXPECT_TRUE(same(read_filter("gaussian5"), gaussian));
  EXPECT_THROW(read_filter("gausian5"), common::UsageError);
}

TEST_F(Filter, FromAFileIsSquareOddAndFinite) {
  EXPECT_TRUE(same(read_filter(save("a.txt", "2")), array_of({1, 1}, {2})));
  write_array("a.npy", Array({31, 31}));
  EXPECT_EQ(read_filter("a.npy").rows(), 31);
  write_array("a.npy", Array({33, 33}));
  EXPECT_FAILS(read_filter("a.npy"), "from 1 to 31");
  EXPECT_FAILS(read_filter(save("a.txt", "1 2\n3 4")), "odd width");
  EXPECT_FAILS(read_filter(save("a.txt", "1 2 3")), "3 wide and 1 high");
  EXPECT_FAILS(read_filter(save("a.txt", "1 2 3\n4 inf 6\n7 8 9")), "row 2, column 2 holds inf");
}

}  // namespace
