#include "tutor/analysis/source/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

bool continues_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

size_t past(const std::string& source, const std::string& closing, size_t from) {
  const size_t at = source.find(closing, from);
  return at == std::string::npos ? source.size() : at + closing.size();
}

size_t end_of_quoted(const std::string& source, size_t start) {
  size_t at = start + 1;
  while (at < source.size() && source[at] != source[start] && source[at] != '\n') {
    at += source[at] == '\\' ? 2 : 1;
  }
  return at < source.size() && source[at] != '\n' ? at + 1 : std::min(at, source.size());
}

size_t end_of_number(const std::string& source, size_t at) {
  const auto is_exponents_sign = [&] {
    return (source[at] == '-' || source[at] == '+') && contains("eEpP", source.substr(at - 1, 1));
  };
  while (continues_word(source[at]) || source[at] == '.' || is_exponents_sign()) {
    ++at;
  }
  return at;
}

Token token_at(const std::string& source, size_t at) {
  const auto is_digit = [&](size_t i) { return source[i] >= '0' && source[i] <= '9'; };
  Token token = {Token::Kind::mark, "", at, at + 1};
  if (source.compare(at, 2, "R\"") == 0) {
    token.kind = Token::Kind::quoted;
    token.end = past(source, cat(")", between(source.substr(at, 20), "\"", "("), "\""), at);
  } else if (source[at] == '"' || source[at] == '\'') {
    token.kind = Token::Kind::quoted;
    token.end = end_of_quoted(source, at);
  } else if (is_digit(at) || (source[at] == '.' && is_digit(at + 1))) {
    token.kind = Token::Kind::number;
    token.end = end_of_number(source, at);
  } else if (continues_word(source[at])) {
    token.kind = Token::Kind::word;
    token.end =
        std::find_if_not(source.begin() + at, source.end(), continues_word) - source.begin();
  } else {
    for (const std::string_view mark :
         {"<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
          "--",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "->", "::"}) {
      if (source.compare(at, mark.size(), mark) == 0) {
        token.end = at + mark.size();
        break;
      }
    }
  }
  token.text = source.substr(at, token.end - at);
  return token;
}

// Only a compiler can tell for sure. These are the templates that host programs use.
bool opens_template(const std::vector<Token>& tokens, size_t at) {
  static const std::set<std::string> templates = {"array", "vector", "device_info",   "min",
                                                  "max",   "pair",   "numeric_limits"};
  return tokens[at].text == "<" && at >= 2 &&
         (ends_with(tokens[at - 1].text, "_cast") ||
          (templates.count(tokens[at - 1].text) > 0 && tokens[at - 2].text == "::"));
}

void match_brackets(std::vector<Token>& tokens) {
  static const std::set<std::string> pairs = {"()", "[]", "{}", "<>"};
  std::vector<size_t> open;
  for (size_t at = 0; at < tokens.size(); ++at) {
    const std::string& text = tokens[at].text;
    while (text == ";" && !open.empty() && tokens[open.back()].text == "<") {
      open.pop_back();
    }
    if (text == "(" || text == "[" || text == "{" || opens_template(tokens, at)) {
      open.push_back(at);
    } else if (!open.empty() && pairs.count(tokens[open.back()].text + text) > 0) {
      tokens[at].partner = open.back();
      tokens[open.back()].partner = at;
      open.pop_back();
    }
  }
}

}  // namespace

std::vector<Token> tokenise(const std::string& source) {
  enum class In { code, directive, macro } in = In::code;
  std::vector<Token> tokens;
  int line = 1;
  for (size_t at = 0, next = 0; at < source.size(); at = next) {
    next = at + 1;
    if (source.compare(at, 2, "//") == 0) {
      next = std::min(source.find('\n', at), source.size());
    } else if (source.compare(at, 2, "/*") == 0) {
      next = past(source, "*/", at + 2);
    } else if (source.compare(at, 2, "\\\n") == 0) {
      next = at + 2;
    } else if (source[at] == '\n') {
      if (std::exchange(in, In::code) == In::macro) {
        tokens.push_back({Token::Kind::mark, ";", tokens.back().end, tokens.back().end, line});
      }
    } else if (source.compare(at, 7, "#define") == 0) {
      in = In::macro;
      next = at + 7;
      tokens.push_back({Token::Kind::mark, "#define", at, next, line});
    } else if (source[at] == '#' && in == In::code) {
      in = In::directive;
    } else if (in != In::directive && std::isspace(static_cast<unsigned char>(source[at])) == 0) {
      tokens.push_back(token_at(source, at));
      tokens.back().line = line;
      next = tokens.back().end;
    }
    line += static_cast<int>(std::count(source.begin() + at, source.begin() + next, '\n'));
  }
  match_brackets(tokens);
  return tokens;
}

bool has_matching_brackets(const std::vector<Token>& tokens) {
  return std::none_of(tokens.begin(), tokens.end(), [](const Token& token) {
    return token.partner == absent && token.text.size() == 1 && contains("()[]{}", token.text);
  });
}

}  // namespace tutor
