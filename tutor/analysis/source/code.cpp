#include "tutor/analysis/source/code.hpp"

#include <algorithm>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

bool is_qualifier(const std::string& word) {
  static const std::set<std::string> qualifiers = {
      "const", "constexpr", "static",  "volatile",  "restrict",   "inline", "global",
      "local", "constant",  "private", "read_only", "write_only", "kernel", "struct"};
  return qualifiers.count(word.substr(starts_with(word, "__") ? 2 : 0)) > 0;
}

class StatementParser {
 public:
  explicit StatementParser(Code& code) : code_(code) {}

  void parse_all(Span span, size_t parent) {
    for (size_t at = span.first; at < span.end;) {
      at = parse({at, span.end}, parent);
    }
  }

 private:
  using Kind = Statement::Kind;
  using Role = Expression::Role;

  // Takes one statement from the start of the span, and returns the token after it.
  size_t parse(Span span, size_t parent) {
    constexpr int deepest = 64;
    if (span.first >= span.end || depth_ >= deepest) {
      return span.end;
    }
    ++depth_;
    const size_t own = code_.statements.size();
    code_.statements.push_back({Kind::simple, span, {span.first, span.first + 1}, parent});
    const std::string& word = code_.at(span.first);
    const bool is_label = word == "default" || (word == "case" && code_.at(span.first + 2) == ":");
    const bool has_condition = word == "if" || word == "for" || word == "while" || word == "switch";
    const size_t end = is_label                        ? span.first + (word == "case" ? 3 : 2)
                       : has_condition                 ? parse_control(span, own)
                       : word == "do" || word == "try" ? parse_body(span, own, Kind::block)
                                                       : parse_plain(span, own);
    --depth_;
    return code_.statements[own].all.end = std::clamp(end, span.first + 1, span.end);
  }

  size_t parse_body(Span span, size_t own, Kind kind) {
    code_.statements[own].kind = kind;
    return parse({code_.statements[own].head.end, span.end}, own);
  }

  size_t parse_control(Span span, size_t own) {
    const std::string& word = code_.at(span.first);
    const size_t body = std::min(code_.next(span.first + 1), span.end);
    code_.statements[own].head.end = body;
    const size_t first_variable = code_.variables.size();
    const std::vector<Span> clauses = split_at(";", {span.first + 2, body - 1});
    if (clauses.size() == 3) {
      parse_expression(code_, declare(clauses[0], own, span.end), own, Role::loop_start);
      parse_expression(code_, clauses[1], own, Role::loop_condition);
      parse_expression(code_, clauses[2], own, Role::loop_step);
    } else if (word != "for") {
      parse_expression(code_, clauses[0], own,
                       word == "while" ? Role::loop_condition : Role::condition);
    }
    const size_t last_variable = code_.variables.size();
    size_t end =
        parse_body(span, own, word == "if" || word == "switch" ? Kind::branch : Kind::loop);
    if (word == "if" && code_.at(end) == "else") {
      end = parse({end + 1, span.end}, own);
    }
    for (size_t i = first_variable; i < last_variable; ++i) {
      code_.variables[i].scope.end = end;
    }
    return end;
  }

  // Not the braces of a list of values, or of a structure's members.
  bool opens_body(size_t start, size_t at) const {
    return code_.at(at) == "{" &&
           (at == start || code_.at(start) == "namespace" || code_.at(start) == "catch" ||
            (code_.at(at - 1) != "=" && is_function_head({start, at})));
  }

  bool is_function_head(Span head) const {
    const std::string& last = code_.at(head.end - 1);
    return (last == ")" || last == "try") && split_at("=", head).size() == 1 &&
           code_.at(head.first) != "#define";
  }

  size_t parse_plain(Span span, size_t own) {
    size_t at = span.first;
    while (at < span.end && code_.at(at) != ";" && !opens_body(span.first, at)) {
      at = code_.next(at);
    }
    at = std::min(at, span.end);
    code_.statements[own].head.end = std::min(at + 1, span.end);
    if (at < span.end && code_.at(at) == "{") {
      const size_t end = code_.tokens[at].partner != absent ? code_.tokens[at].partner : span.end;
      const bool is_function =
          at > span.first && is_function_head({span.first, at}) && code_.at(span.first) != "catch";
      code_.statements[own].kind = is_function ? Kind::function : Kind::block;
      if (is_function) {
        declare_parameters(at - (code_.at(at - 1) == "try" ? 2 : 1), own, end);
      }
      parse_all({at + 1, std::min(end, span.end)}, own);
      return end + 1;
    }
    Span value = {span.first + (code_.at(span.first) == "return" ? 1 : 0), at};
    if (code_.at(span.first) == "#define") {
      code_.statements[own].kind = Kind::macro;
      value = define(value, own);
    } else if (value.first == span.first) {
      value = declare(value, own, span.end);
      code_.statements[own].kind = value.first != span.first ? Kind::declaration : Kind::simple;
    }
    parse_expression(code_, value, own, Role::plain);
    return at + 1;
  }

  // Returns the macro's body.
  Span define(Span span, size_t own) {
    const size_t name = span.first + 1;
    if (span.size() < 3) {
      return {};
    }
    if (code_.at(name + 1) == "(" && code_.tokens[name + 1].begin == code_.tokens[name].end) {
      return {code_.next(name + 1), span.end};
    }
    code_.variables.push_back(
        {code_.at(name), "int", Sort::integer, {name, code_.tokens.size()}, own});
    return {name + 1, span.end};
  }

  void declare_parameters(size_t closing, size_t own, size_t scope_end) {
    if (const size_t opening = code_.tokens[closing].partner; opening < closing) {
      for (const Span parameter : split_at(",", {opening + 1, closing})) {
        declare(parameter, own, scope_end);
      }
    }
  }

  // If the span is a declaration, notes its variables and returns it without their type.
  Span declare(Span span, size_t own, size_t scope_end) {
    const auto is_word = [&](size_t at) {
      return at < span.end && code_.tokens[at].kind == Token::Kind::word;
    };
    size_t at = span.first;
    while (is_qualifier(code_.at(at))) {
      ++at;
    }
    at += code_.at(at) == "unsigned" && sort_of_type(code_.at(at + 1)) == Sort::integer ? 1 : 0;
    while (code_.at(at + 1) == "::") {
      at += 2;
    }
    if (!is_word(at) || code_.at(at) == "typedef" || code_.at(at) == "using") {
      return span;
    }
    const std::string& type = code_.at(at);
    const size_t after_type = code_.at(at + 1) == "<" ? code_.next(at + 1) : at + 1;
    size_t first_name = absent;
    for (const Span one : split_at(",", {after_type, span.end})) {
      bool is_pointer = false;
      size_t name = one.first;
      // In a host program, `global` and `local` are usual names.
      const auto is_last_word = [&](size_t word) {
        return word + 1 >= one.end || contains("=[({", code_.at(word + 1));
      };
      for (; (is_qualifier(code_.at(name)) && !is_last_word(name)) || code_.at(name) == "*" ||
             code_.at(name) == "&";
           ++name) {
        is_pointer = is_pointer || code_.at(name) == "*";
      }
      if (!is_word(name) || !is_last_word(name)) {
        break;
      }
      is_pointer = is_pointer || code_.at(name + 1) == "[";
      code_.variables.push_back({code_.at(name),
                                 type,
                                 is_pointer ? Sort::pointer : sort_of_type(type),
                                 {name, scope_end},
                                 own});
      first_name = std::min(first_name, name);
    }
    return first_name != absent ? Span{first_name, span.end} : span;
  }

  std::vector<Span> split_at(const std::string& mark, Span span) const {
    std::vector<Span> parts = {{span.first, std::max(span.first, span.end)}};
    for (size_t at = span.first; at < span.end; at = code_.next(at)) {
      if (code_.at(at) == mark) {
        parts.back().end = at;
        parts.push_back({at + 1, span.end});
      }
    }
    return parts;
  }

  Code& code_;
  int depth_ = 0;
};

}  // namespace

Code::Code(std::string text) : source(std::move(text)), tokens(tokenise(source)) {
  if (tokens.size() > most_tokens) {
    tokens.clear();
  }
  StatementParser(*this).parse_all({0, tokens.size()}, absent);
}

const std::string& Code::at(size_t token) const {
  static const std::string nothing;
  return token < tokens.size() ? tokens[token].text : nothing;
}

std::string Code::text_of(Span span) const {
  std::string text;
  for (size_t i = span.first; i < std::min(span.end, tokens.size()); ++i) {
    text += cat(i > span.first && tokens[i].begin > tokens[i - 1].end ? " " : "", tokens[i].text);
  }
  return text;
}

size_t Code::next(size_t token) const {
  const size_t partner = token < tokens.size() ? tokens[token].partner : absent;
  return (partner != absent && partner > token ? partner : token) + 1;
}

std::set<int> Code::lines_of(Span span) const {
  std::set<int> lines;
  for (size_t i = span.first; i < span.end; ++i) {
    lines.insert(tokens[i].line);
  }
  return lines;
}

const Variable* Code::variable_at(size_t token) const {
  const bool is_member = at(token - 1) == "." || at(token - 1) == "->";
  const auto found = std::find_if(variables.rbegin(), variables.rend(), [&](const Variable& any) {
    return any.scope.holds(token) && any.name == at(token);
  });
  return found != variables.rend() && !is_member ? &*found : nullptr;
}

size_t Code::enclosing(size_t statement, Statement::Kind kind) const {
  size_t around = statements[statement].parent;
  while (around != absent && statements[around].kind != kind) {
    around = statements[around].parent;
  }
  return around;
}

Sort sort_of_type(const std::string& type) {
  static const std::set<std::string> integers = {"char",     "uchar",  "short", "ushort",
                                                 "int",      "uint",   "long",  "ulong",
                                                 "unsigned", "size_t", "bool",  "auto"};
  const std::string bare = type.substr(starts_with(type, "cl_") ? 3 : 0);
  const std::string scalar = bare.substr(0, bare.find_first_of("12345678"));
  const bool is_real = scalar == "float" || scalar == "double";
  if (!is_real && integers.count(scalar) == 0) {
    return Sort::other;
  }
  return scalar != bare && !ends_with(bare, "_t") ? Sort::vector
         : is_real                                ? Sort::real
                                                  : Sort::integer;
}

}  // namespace tutor
