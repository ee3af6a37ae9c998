// A student's source may be any text, and each of its edits must be one that can be made.
#include <algorithm>

#include "tests/fuzz/fuzzing.hpp"
#include "tutor/analysis/edits/edits.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/source/static_slice.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  using namespace tutor;
  // Random bytes seldom make a function, or a word.
  const std::vector<std::string> words = {"x",
                                          "y",
                                          "a",
                                          "1",
                                          "2.5f",
                                          "int ",
                                          "float2 ",
                                          "if",
                                          "else ",
                                          "for",
                                          "do ",
                                          "return ",
                                          "case ",
                                          "(",
                                          ")",
                                          "[",
                                          "]",
                                          "{",
                                          "}",
                                          ";",
                                          ",",
                                          "=",
                                          "+=",
                                          "+",
                                          "*",
                                          "/",
                                          "<",
                                          "&&",
                                          "?",
                                          ":",
                                          ".",
                                          "&",
                                          "++",
                                          "\n",
                                          " ",
                                          "\"",
                                          "try ",
                                          "struct ",
                                          "#define ",
                                          "f(",
                                          "-",
                                          "std::",
                                          "array<",
                                          "local ",
                                          "barrier(",
                                          "vload4(",
                                          "clSetKernelArg(",
                                          "default",
                                          "get_global_id(0)"};
  std::string body;
  for (size_t i = 1; i < std::min<size_t>(size, 24); ++i) {
    body += words[data[i] % words.size()];
  }
  const unsigned choice = size > 0 ? data[0] : 0;
  const Code code((choice & 1) != 0 ? body : "void f(int x, float* a) {\n" + body + "\n}");
  const std::string solution =
      (choice & 8) != 0
          ? code.source
          : "void f(int n, float* b) { const int i = n + 1; b[i * 2] = f(i, b) - n; }";
  for (const Edit& edit : possible_edits(
           code, {(choice & 2) != 0, {1, 2, 3}, "int y;\n", (choice & 4) != 0 ? 2 : 0, solution})) {
    const std::string text = edited(code.source, edit);
    fuzzing::require(std::count(text.begin(), text.end(), '\n') ==
                         std::count(code.source.begin(), code.source.end(), '\n'),
                     "lines keep their numbers");
    edit_text(code.source, edit);
  }
  nearest_in_slice(code, computing_line(code, 2), {1, 2, 3});
  find_other_layout({{"a.cpp", {}, code.source}, {"a.cl", {}, code.source}});
  return 0;
}
