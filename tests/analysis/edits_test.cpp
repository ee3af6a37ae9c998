// What is made of a source's text: its edits, its student's lines, and where a finding belongs.
#include "tutor/analysis/edits/edits.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/source/origin.hpp"
#include "tutor/analysis/source/own_lines.hpp"

namespace tutor {
namespace {

// The body is line 3.
std::string kernel_with(const std::string& body) {
  return cat(
      "__kernel void k(__global float* out, __global const float* in, int width, int height) {\n",
      "  const int x = get_global_id(0), y = get_global_id(1);\n  ", body, "\n}\n");
}

// The words of the edit that gives the right text. Empty if none does.
std::string mistake_between(const std::string& wrong, const std::string& right, int error_line = 0,
                            const std::string& solution = "") {
  const Code code(kernel_with(wrong));
  for (const Edit& edit : possible_edits(code, {false, {3}, "", error_line, solution})) {
    if (without_spaces(edited(code.source, edit)) == without_spaces(kernel_with(right))) {
      return edit.mistake;
    }
  }
  return "";
}

TEST(Edits, UndoTheUsualMistakesAndNameThem) {
  const std::vector<std::array<std::string, 3>> rows = {
      {"for (int i = 0; i < x; ++i) out[i] = 0;", "for (int i = 0; i <= x; ++i) out[i] = 0;",
       "This loop stops one iteration early."},
      {"for (int i = x; i > 1; --i) out[i] = 0;", "for (int i = x; i > 0; --i) out[i] = 0;",
       "This loop stops too early."},
      {"for (int i = 0; i < x; ++i) out[i] = 0;", "for (int i = 0; i < x - 1; ++i) out[i] = 0;",
       "This loop runs too long."},
      {"out[y * height + x] = 0;", "out[y * width + x] = 0;",
       "The index into `out` uses `height` where it needs something else."},
      {"out[x * height + y] = 0;", "out[y * width + x] = 0;",
       "The index into `out` steps through memory in the wrong order."},
      {"out[x] = in[x] + in[y] / 2;", "out[x] = (in[x] + in[y]) / 2;",
       "The value stored in `out` is worked out in the wrong order: parentheses are missing."},
      {"int n = width / 4;", "int n = (width + 4 - 1) / 4;",
       "The value of `n` has a division that rounds down, and so loses what is left over."},
      {"float2 r = convert_float2(a / b);", "float2 r = convert_float2(a) / convert_float2(b);",
       "The value of `r` has a division of integers, which drops the fraction."},
      {"float s; s += 1;", "float s = 0; s += 1;", "`s` is used before it has a value."},
      {"if (x > width || y > height) return;", "if (x >= width || y >= height) return;",
       "This condition is off by one where the two sides are equal."},
      {"for (int d = 1; d < x; d++) out[d] = 0;", "for (int d = 1; d < x; d *= 2) out[d] = 0;",
       "The step of this loop adds, where it should multiply."},
      {"if (x <= width - 8) return;", "if (x + 8 <= width) return;",
       "This condition has an unsigned difference, which wraps round below 0."},
      {"uint m = 0xFFFFFF00u;", "uint m = 0x00FFFFFFu;",
       "The value of `m` has its bytes in the wrong order: the first in memory is the lowest."},
      {"float u = x, v = y; u = u - v; v = u + v;",
       "float u = x, v = y; const float old_u = u; u = u - v; v = old_u + v;",
       "This overwrites `u`, whose old value is still needed."},
      {"int n = x; n /= width;", "int n = x; n = (n + width - 1) / width;",
       "The value of `n` has a division that rounds down, and so loses what is left over."},
      {"if (x < 0) return; else if (y < 0) out[0] = 0;",
       "if (x < 0) return; if (y < 0) out[0] = 0;",
       "The `else` skips this test, which must be made in any case."},
      {"const size_t global[2] = {x, x};", "const size_t global[2] = {x, y};",
       "The value of `global` uses `x` where it needs something else."},
      {"(*out) = x + y;", "(*out) = x - y;", "The value of `out` has a wrong sign: `+`."},
      {"out[x] = 1;", "if (x < width) out[x] = 1;",
       "This access to `out` lacks a guard: some work-items must not make it."}};
  for (const auto& [wrong, right, words] : rows) {
    EXPECT_EQ(mistake_between(wrong, right), words) << wrong;
  }
}

TEST(Edits, BorrowTheSolutionsExpressionsInTheStudentsNames) {
  const std::string solution = R"(
    __kernel void k(__global float* to, __global const float* from, int columns, int rows) {
      const int column = get_global_id(0), row = get_global_id(1);
      const int last = columns - 1;
      for (int tap = -1; tap <= 1; ++tap) to[row] += from[clamp(column + tap, 0, last)];
    })";
  const auto sum_of = [](const std::string& index) {
    return cat("for (int i = -1; i <= 1; ++i) out[y] += in[", index, "];");
  };
  const std::string wrong = sum_of("min((int)abs(x + i), width - 1)");
  const std::string right = sum_of("clamp(x + i, 0, (width - 1))");
  EXPECT_EQ(mistake_between(wrong, right), "");
  EXPECT_EQ(mistake_between(wrong, right, 0, solution),
            "The index into `in` is worked out by a wrong formula.");
  // It would work just as well, but the mistake is where `place` is set.
  const std::string around = "int place = x / 2 * width; ";
  EXPECT_EQ(mistake_between(around + sum_of("clamp(place + i, 0, x)"), around + right, 0, solution),
            "");
  // Where a plainer edit does the same, its words are told.
  EXPECT_EQ(mistake_between("out[x] = 0;", "out[y] = 0;", 0, solution),
            "The index into `out` uses `x` where it needs something else.");
}

TEST(Edits, SuspectTheTypeOfAnIntegerThatIsGivenFractions) {
  const auto cost_of_float = [](const std::string& term) {
    const Code code(kernel_with(cat("int sum = 0; sum += ", term, "; out[x] = sum;")));
    for (const Edit& edit : possible_edits(code, {false, {3}})) {
      if (contains(edited(code.source, edit), "float sum")) {
        return edit.cost;
      }
    }
    return 0.0;
  };
  EXPECT_GT(cost_of_float("in[x]"), 0);
  EXPECT_LT(cost_of_float("in[x]"), cost_of_float("y"));
}

TEST(Edits, MendWhatDoesNotCompile) {
  EXPECT_EQ(mistake_between("out[x] = 1", "out[x] = 1;", 4),
            "A semicolon is missing at the end of this line.");
  EXPECT_EQ(mistake_between("out[x] = widht;", "out[x] = width;", 3),
            "Nothing is called `widht` here.");
  EXPECT_EQ(mistake_between("out[x] = (1 + y;", "out[x] = (1 + y);", 3), "This line lacks a `)`.");
}

TEST(Edits, TouchOnlyTheLinesAskedForAndKeepEveryLinesNumber) {
  const Code code(kernel_with("out[x] =\n in[x] +\n in[y];\n  out[y] = 1;"));
  const std::vector<Edit> edits = possible_edits(code, {false, {3, 4, 5}});
  ASSERT_GT(edits.size(), 50U);
  for (const Edit& edit : edits) {
    const std::vector<std::string> lines = split(edited(code.source, edit), '\n');
    ASSERT_EQ(lines.size(), 7U);
    EXPECT_TRUE(starts_with(lines[1], "  const int x = get_global_id(0), y = get_global_id(1);"));
    EXPECT_TRUE(starts_with(lines[5], "  out[y] = 1;"));
    EXPECT_TRUE(edit.line >= 3 && edit.line <= 5);
  }
}

TEST(Edits, OfAHugeOrDeepSourceAreFew) {
  const std::string deep =
      cat("out[x] = ", std::string(5000, '('), "1", std::string(5000, ')'), ";");
  EXPECT_LT(possible_edits(Code(kernel_with(deep)), {false, {3}}).size(), 5000U);
  EXPECT_TRUE(
      possible_edits(Code(kernel_with(std::string(Code::most_tokens, ';'))), {false, {3}}).empty());
}

TEST(OwnLines, AreThoseThatTheSkeletonLacks) {
  const std::string skeleton = "void f() {\n  int a = 1;\n  TODO(\"go on\");\n  barrier(0);\n}\n";
  EXPECT_EQ(
      own_lines(skeleton,
                "void f()  { // Mine.\n\tint a=1;\n\n  barrier(0);\n  a++;\n  barrier(0);\n}\n")
          .size(),
      2U);
  EXPECT_EQ(own_lines(skeleton, "void f() {\n  int a = 2;\n  barrier(0);\n}\n"), std::set{2});
}

TEST(Origin, IsTheLineThatComputesAValueAndNeverAGivenOne) {
  const auto sources_with = [](const std::string& task) {
    Sources sources = {{"k.cpp"}, {"k.cl"}};
    sources.kernel.text = cat("void add(float* sums, float v) {\n", task, "\n}\n",
                              "__kernel void k(__global float* out) {\n  float sums[1] = {0};\n  "
                              "add(sums, 2);\n  out[0] = (float)sums[0];\n}\n");
    return sources;
  };
  const auto moved = [&](Kind kind, const std::string& task) {
    Finding finding = {kind, Cause::unknown, {"k.cl", 7}};
    move_to_own_line(finding, sources_with(task), sources_with("TODO(\"add\");"));
    return finding.where.line;
  };
  EXPECT_EQ(moved(Kind::wrong_output, "sums[0] -= v;"), 2);
  EXPECT_NE(moved(Kind::out_of_bounds, "sums[0] -= v;"), 7);
}

TEST(Layouts, DifferOnlyWhereTheTypesDo) {
  const auto differ = [](const std::string& members) {
    Sources sources = {
        {"k.cpp", {}, cat("struct Shape { ", members, " };")},
        {"k.cl", {}, "typedef struct { int k; float3 v; } Shape;\n__kernel void f(Shape s) {}"}};
    return find_other_layout(sources).has_value();
  };
  EXPECT_FALSE(differ("cl_int k; cl_float3 v;"));
  EXPECT_FALSE(differ("int k, pad[3]; float v[4];"));
  EXPECT_TRUE(differ("int k; float v[3];"));
}

}  // namespace
}  // namespace tutor
