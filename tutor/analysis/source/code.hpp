// The statements, variables and expressions of a source file, as far as its tokens tell them. It
// may be mistaken, as it expands no macro: whatever is made of it must be tried before it is told.
#pragma once

#include <set>

#include "tutor/analysis/source/tokens.hpp"

namespace tutor {

// Tokens, up to but not including `end`.
struct Span {
  size_t first = 0, end = 0;

  size_t size() const { return end - first; }
  bool holds(size_t token) const { return token >= first && token < end; }
};

struct Statement {
  enum class Kind { simple, declaration, macro, branch, loop, block, function };

  Kind kind = Kind::simple;
  Span all;
  Span head;  // Without the statements inside it.
  size_t parent = absent;
};

enum class Sort { integer, real, vector, pointer, other };

struct Variable {
  std::string name, type;
  Sort sort = Sort::other;
  Span scope;  // It starts with the name.
  size_t statement = absent;
};

struct Expression {
  enum class Kind {
    name,
    number,
    binary,
    assignment,
    conditional,
    unary,
    cast,
    group,  // In parentheses.
    call,   // The first part is the function, or a vector's type in parentheses.
    index,
    member,
    list,
    other,
  };
  // What the whole expression that it is a part of does.
  enum class Role { plain, condition, loop_start, loop_condition, loop_step };

  Kind kind = Kind::other;
  Span span;
  size_t mark = absent;  // The token of its operator, or its opening bracket.
  std::vector<size_t> parts;
  size_t parent = absent, statement = absent;
  Role role = Role::plain;
};

// Everything refers to everything else by its position in these lists. A whole comes before its
// parts. A source of more than `most_tokens` is taken to have none.
struct Code {
  static constexpr size_t most_tokens = 20'000;

  explicit Code(std::string text);

  // Empty past either end.
  const std::string& at(size_t token) const;
  // On one line, without comments.
  std::string text_of(Span span) const;
  std::string text_of(const Expression& expression) const { return text_of(expression.span); }
  const Expression& part(const Expression& whole, size_t position) const {
    return expressions[whole.parts[position]];
  }
  // The token after this one, or after the brackets that it opens.
  size_t next(size_t token) const;
  int line_of(const Statement& statement) const { return tokens[statement.all.first].line; }
  std::set<int> lines_of(Span span) const;

  // The one that this word names. Null if none is declared.
  const Variable* variable_at(size_t token) const;
  Sort sort_of(const Expression& expression) const;
  // The nearest statement of that kind around this one, or none.
  size_t enclosing(size_t statement, Statement::Kind kind) const;
  // Whether it is assigned to, or declared.
  bool is_target(const Expression& expression) const;

  std::string source;
  std::vector<Token> tokens;
  std::vector<Statement> statements;
  std::vector<Variable> variables;
  std::vector<Expression> expressions;
};

// Of "int", "cl_float", "uchar4" and so on.
Sort sort_of_type(const std::string& type);
// Higher binds tighter. 0 if it is no binary operator.
int precedence_of(const std::string& mark);

// Adds the span's expression and its parts to the code.
void parse_expression(Code& code, Span span, size_t statement, Expression::Role role);

}  // namespace tutor
