// OpenCL C or C++ as a list of tokens. Any text will do: it need not compile.
#pragma once

#include <string>
#include <vector>

namespace tutor {

constexpr size_t absent = static_cast<size_t>(-1);

struct Token {
  enum class Kind { word, number, quoted, mark };

  Kind kind = Kind::mark;
  std::string text;
  size_t begin = 0, end = 0;  // In the source.
  int line = 0;
  size_t partner = absent;  // Of a bracket: the one that matches it.
};

// Comments and directives are left out. A macro's definition becomes the token "#define", its own
// tokens, and a ";" that takes up no room in the source.
std::vector<Token> tokenise(const std::string& source);

bool has_matching_brackets(const std::vector<Token>& tokens);

}  // namespace tutor
