// An expression is split at its weakest operator, again and again.
#include <algorithm>
#include <map>

#include "tutor/analysis/source/code.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

constexpr int comma_precedence = 1;
constexpr int assignment_precedence = 2;

class ExpressionParser {
 public:
  ExpressionParser(Code& code, size_t statement, Expression::Role role)
      : code_(code), statement_(statement), role_(role) {}

  size_t parse(Span span, size_t parent, int depth) {
    constexpr int deepest = 64;
    const size_t own = code_.expressions.size();
    const Shape shape = span.size() > 0 && depth < deepest ? shape_of(span) : Shape();
    code_.expressions.push_back({shape.kind, span, shape.mark, {}, parent, statement_, role_});
    for (const Span part : shape.parts) {
      const size_t position = parse(part, own, depth + 1);
      code_.expressions[own].parts.push_back(position);
    }
    return own;
  }

 private:
  using Kind = Expression::Kind;

  struct Shape {
    Kind kind = Kind::other;
    size_t mark = absent;
    std::vector<Span> parts;
  };

  bool opens_cast(size_t at) const {
    const size_t closing = code_.next(at) - 1;
    return code_.at(at) == "(" && closing > at + 1 && code_.at(at - 1) != "sizeof" &&
           (sort_of_type(code_.at(closing - 1)) != Sort::other || code_.at(closing - 1) == "*");
  }

  bool ends_operand(size_t at) const {
    const Token& token = code_.tokens[at];
    if (token.kind != Token::Kind::mark || token.text == "++" || token.text == "--") {
      return true;
    }
    return token.partner < at && !opens_cast(token.partner);
  }

  size_t weakest_operator(Span span) const {
    size_t weakest = absent;
    int least = 99;
    for (size_t at = code_.next(span.first); at < span.end; at = code_.next(at)) {
      const int precedence = precedence_of(code_.at(at));
      const bool groups_leftwards = precedence != assignment_precedence;
      if (precedence != 0 && code_.tokens[at].partner == absent && ends_operand(at - 1) &&
          (precedence < least || (precedence == least && groups_leftwards))) {
        weakest = at;
        least = precedence;
      }
    }
    return weakest;
  }

  std::vector<Span> items_of(Span span) const {
    std::vector<Span> items;
    size_t first = span.first;
    for (size_t at = first; at <= span.end && span.size() > 0; at = code_.next(at)) {
      if (at == span.end || code_.at(at) == ",") {
        items.push_back({first, at});
        first = at + 1;
      }
    }
    return items;
  }

  Shape conditional(Span span, size_t question) const {
    int open = 0;
    for (size_t at = question; at < span.end; at = code_.next(at)) {
      open += code_.at(at) == "?" ? 1 : 0;
      if (code_.at(at) == ":" && --open == 0) {
        return {Kind::conditional,
                question,
                {{span.first, question}, {question + 1, at}, {at + 1, span.end}}};
      }
    }
    return {};
  }

  Shape shape_of(Span span) const {
    const size_t mark = weakest_operator(span);
    if (mark == absent) {
      return operand(span);
    }
    const int precedence = precedence_of(code_.at(mark));
    if (precedence == comma_precedence) {
      return {Kind::list, mark, items_of(span)};
    }
    if (code_.at(mark) == "?") {
      return conditional(span, mark);
    }
    return {precedence == assignment_precedence ? Kind::assignment : Kind::binary,
            mark,
            {{span.first, mark}, {mark + 1, span.end}}};
  }

  Shape operand(Span span) const {
    const auto [first, end] = span;
    const Token& start = code_.tokens[first];
    if (span.size() == 1) {
      return {start.kind == Token::Kind::word     ? Kind::name
              : start.kind == Token::Kind::number ? Kind::number
                                                  : Kind::other};
    }
    if (start.kind == Token::Kind::mark && start.partner == absent) {
      return {Kind::unary, first, {{first + 1, end}}};
    }
    const size_t opening = code_.tokens[end - 1].partner;
    const bool ends_in_brackets = opening >= first && opening < end - 1;
    const std::vector<Span> items =
        ends_in_brackets ? items_of({opening + 1, end - 1}) : std::vector<Span>();
    const bool is_vector_literal = items.size() > 1 && opening == code_.next(first);
    if (opens_cast(first) && code_.next(first) < end && !is_vector_literal) {
      return {Kind::cast, first, {{code_.next(first), end}}};
    }
    if (code_.at(end - 1) == "++" || code_.at(end - 1) == "--") {
      return {Kind::unary, end - 1, {{first, end - 1}}};
    }
    if (code_.at(end - 2) == "." || code_.at(end - 2) == "->") {
      return {Kind::member, end - 2, {{first, end - 2}}};
    }
    if (!ends_in_brackets) {
      return {};
    }
    if (opening == first) {
      return {start.text == "(" && items.size() == 1 ? Kind::group : Kind::list, first, items};
    }
    std::vector<Span> parts = {{first, opening}};
    append(parts, items);
    return {code_.at(opening) == "[" && items.size() == 1 ? Kind::index : Kind::call, opening,
            parts};
  }

  Code& code_;
  size_t statement_;
  Expression::Role role_;
};

Sort sort_of_call(const Code& code, const Expression& call) {
  const std::string name = code.text_of(code.part(call, 0));
  if (starts_with(name, "get_") || ends_with(name, "_up") || contains(name, "::fit_") ||
      name == "sizeof" || ends_with(name, ".size")) {
    return Sort::integer;
  }
  if (starts_with(name, "(") || starts_with(name, "read_image") || starts_with(name, "vload")) {
    return Sort::vector;
  }
  if (starts_with(name, "convert_") || starts_with(name, "as_")) {
    return sort_of_type(between(name + "_", "_", "_"));
  }
  return call.parts.size() > 1 && !starts_with(name, "cl") && !starts_with(name, "CL_")
             ? code.sort_of(code.part(call, 1))
             : Sort::other;
}

// Of an array's elements, or of a vector's.
Sort sort_within(const Code& code, const Expression& access) {
  const Variable* whole = code.variable_at(access.span.first);
  const std::string type = whole != nullptr ? whole->type : "";
  const Sort sort = sort_of_type(type);
  if (sort == Sort::other) {
    return Sort::integer;  // Such as a picture's width.
  }
  if (access.kind == Expression::Kind::index) {
    return sort;
  }
  const std::string& member = code.at(access.mark + 1);
  if (member.size() > (starts_with(member, "s") ? 2 : 1)) {
    return Sort::vector;
  }
  return contains(type, "float") ? Sort::real : Sort::integer;
}

}  // namespace

int precedence_of(const std::string& mark) {
  static const std::map<std::string, int> precedences = {
      {",", 1},   {"=", 2},   {"+=", 2}, {"-=", 2}, {"*=", 2}, {"/=", 2}, {"%=", 2}, {"<<=", 2},
      {">>=", 2}, {"&=", 2},  {"|=", 2}, {"^=", 2}, {"?", 2},  {"||", 3}, {"&&", 4}, {"|", 5},
      {"^", 6},   {"&", 7},   {"==", 8}, {"!=", 8}, {"<", 9},  {"<=", 9}, {">", 9},  {">=", 9},
      {"<<", 10}, {">>", 10}, {"+", 11}, {"-", 11}, {"*", 12}, {"/", 12}, {"%", 12}};
  const auto known = precedences.find(mark);
  return known != precedences.end() ? known->second : 0;
}

void parse_expression(Code& code, Span span, size_t statement, Expression::Role role) {
  if (span.first < span.end && span.end <= code.tokens.size()) {
    ExpressionParser(code, statement, role).parse(span, absent, 0);
  }
}

Sort Code::sort_of(const Expression& expression) const {
  using Kind = Expression::Kind;
  const std::string& first = at(expression.span.first);
  switch (expression.kind) {
    case Kind::name:
      if (const Variable* variable = variable_at(expression.span.first)) {
        return variable->sort;
      }
      if (starts_with(first, "FLT_") || first == "INFINITY") {
        return Sort::real;
      }
      // In capitals, it may be defined by the build's options.
      return starts_with(first, "CL") || first == "NULL" || first[0] > 'Z' ? Sort::other
                                                                           : Sort::integer;
    case Kind::number:
      return !starts_with(first, "0x") && first.find_first_of(".ef") != std::string::npos
                 ? Sort::real
                 : Sort::integer;
    case Kind::binary:
      if (precedence_of(at(expression.mark)) < precedence_of("<<") &&
          !contains("&^|", at(expression.mark))) {
        return Sort::other;  // A truth value.
      }
      return std::max(sort_of(part(expression, 0)), sort_of(part(expression, 1)));
    case Kind::conditional:
      return std::max(sort_of(part(expression, 1)), sort_of(part(expression, 2)));
    case Kind::group:
      return sort_of(part(expression, 0));
    case Kind::unary:
      return first == "-" || first == "~" ? sort_of(part(expression, 0)) : Sort::other;
    case Kind::cast:
      return sort_of_type(at(part(expression, 0).span.first - 2));
    case Kind::call:
      return sort_of_call(*this, expression);
    case Kind::index:
    case Kind::member:
      return sort_within(*this, expression);
    default:
      return Sort::other;
  }
}

bool Code::is_target(const Expression& expression) const {
  const Variable* variable = variable_at(expression.span.first);
  if (variable != nullptr && variable->scope.first == expression.span.first) {
    return true;
  }
  if (expression.parent == absent) {
    return false;
  }
  const Expression& whole = expressions[expression.parent];
  const bool counts =
      whole.kind == Expression::Kind::unary && (at(whole.mark) == "++" || at(whole.mark) == "--");
  return counts ||
         (whole.kind == Expression::Kind::assignment && whole.span.first == expression.span.first);
}

}  // namespace tutor
