// Matrix Market files, and arrays that are laid out like them.
#include "common/io/sparse.hpp"

#include "tests/common/support.hpp"

namespace {

class Sparse : public InScratchFolder {
 protected:
  // Row after row.
  static std::vector<float> dense(const std::string& file, const std::string& text) {
    const common::SparseMatrix matrix = common::read_sparse_matrix(save(file, text));
    std::vector<float> values(matrix.row_count * matrix.column_count);
    for (int row = 0; row < matrix.row_count; ++row) {
      for (int i = matrix.row_starts[row]; i < matrix.row_starts[row + 1]; ++i) {
        values[row * matrix.column_count + matrix.columns[i]] += matrix.values[i];
      }
    }
    return values;
  }

  const std::string banner = "%%MatrixMarket matrix coordinate ";
};

TEST_F(Sparse, EntriesComeInAnyOrderAndAddUp) {
  const std::vector<float> right = {0, 0, 1.5, 0, 0, 0, -2, 0, 0};
  EXPECT_EQ(dense("a.mtx", banner + "real general\n% note\n3 3 3\n3 1 -2\n1 3 1\n1 3 5e-1\n"),
            right);
  EXPECT_EQ(dense("a.MTX",
                  "\ufeff%%matrixmarket MATRIX Coordinate Real General\r\n\r\n 3\t3 2 \r\n3 1 "
                  "-2\r\n1 3 1.5"),
            right);
  EXPECT_EQ(dense("a.csv", "3,3,2\n3,1,-2\n1,3,1.5\n"), right);
}

TEST_F(Sparse, ASymmetricPatternIsMirroredButForItsDiagonal) {
  EXPECT_EQ(dense("a.mtx", banner + "pattern symmetric\n2 2 2\n1 1\n2 1\n"),
            (std::vector<float>{1, 1, 1, 0}));
}

TEST_F(Sparse, TheBannerCountsUnderAnyEnding) {
  const std::string text = banner + "real symmetric\n2 2 1\n2 1 5\n";
  for (const char* file : {"a.txt", "a.csv", "a.mm", "a"}) {
    EXPECT_EQ(dense(file, "\n" + text), (std::vector<float>{0, 5, 5, 0})) << file;
  }
  EXPECT_FAILS(dense("a.txt", text.substr(1)), "starts with a line such as");
  EXPECT_FAILS(common::read_array(save("a.txt", text)), "this is a Matrix Market file");
  EXPECT_EQ(dense("a.txt", "# Once a %%MatrixMarket file\n1 1 1\n1 1 5\n"), std::vector<float>{5});
}

TEST_F(Sparse, IsRefusedWithItsCause) {
  EXPECT_FAILS(dense("a.mtx", banner + "integer general\n1 1 1\n1 1 20240101 \n"),
               "line 3: the integer 20240101 would become 20240100");
  EXPECT_FAILS(dense("a.mtx", banner + "complex general\n1 1 1\n1 1 1 0\n"), "complex");
  EXPECT_FAILS(dense("a.mtx", banner + "real skew-symmetric\n1 1 0\n"), "skew-symmetric");
  EXPECT_FAILS(dense("a.mtx", "%%MatrixMarket matrix array real general\n1 1\n1\n"),
               "only coordinate");
  EXPECT_FAILS(dense("a.mtx", "2 2 0\n"), "starts with a line");
  EXPECT_FAILS(dense("a.mtx", banner + "real general\n2 2 1\n3 1 1\n"),
               "line 3: row 3, column 1 is outside");
  EXPECT_FAILS(dense("a.csv", "2,2,1\n1,0,1\n"), "row 2: row 1, column 0 is outside");
  EXPECT_FAILS(dense("a.mtx", banner + "real general\n2 2 2\n1 1 1\n"), "holds 1 of its 2 entries");
  EXPECT_FAILS(dense("a.mtx", banner + "real general\n2 2 0\n1 1 1\n"), "more entries");
  EXPECT_FAILS(dense("a.mtx", banner + "real general\n2 2 1\n1 1 1,5\n"),
               "line 3: expected 3 numbers");
  EXPECT_FAILS(dense("a.mtx", banner + "real general\n16777217 2 0\n"), "2^24");
}

}  // namespace
