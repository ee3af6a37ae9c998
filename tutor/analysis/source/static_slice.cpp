#include "tutor/analysis/source/static_slice.hpp"

#include <algorithm>
#include <deque>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

bool uses_word(const Code& code, Span span, const std::string& word) {
  return std::any_of(code.tokens.begin() + span.first, code.tokens.begin() + span.end,
                     [&](const Token& token) { return token.text == word; });
}

std::vector<size_t> dependences_of(const Code& code, const Setters& setters, size_t position) {
  const Statement& statement = code.statements[position];
  const size_t function = code.enclosing(position, Statement::Kind::function);
  std::vector<size_t> found;
  for (size_t token = statement.head.first; token < statement.head.end; ++token) {
    if (const Variable* variable = code.variable_at(token)) {
      found.push_back(variable->statement);
      const auto known = setters.find(variable);
      append(found, known != setters.end() ? known->second : std::vector<size_t>());
    }
  }
  for (size_t i = 0; i < code.statements.size(); ++i) {
    const Statement& other = code.statements[i];
    const size_t others_function = code.enclosing(i, Statement::Kind::function);
    const bool is_return = code.at(other.all.first) == "return" && others_function != absent;
    const bool decides =
        other.all.holds(statement.all.first) && other.kind != Statement::Kind::block;
    const bool leaves_before = is_return && others_function == function && i < position;
    const bool is_result =
        is_return &&
        uses_word(code, statement.head, name_of_function(code, code.statements[others_function]));
    const bool calls_it = statement.kind == Statement::Kind::function &&
                          uses_word(code, other.head, name_of_function(code, statement));
    const bool is_its_macro = other.kind == Statement::Kind::macro &&
                              uses_word(code, statement.head, code.at(other.all.first + 1));
    if (decides || is_result || calls_it || is_its_macro) {
      found.push_back(i);
    } else if (leaves_before) {
      append(found, {i, code.enclosing(i, Statement::Kind::branch)});
    }
  }
  return found;
}

}  // namespace

// A function that is handed a pointer may write through it.
Setters setters_in(const Code& code) {
  Setters setters;
  for (const Expression& expression : code.expressions) {
    const Variable* variable = code.variable_at(expression.span.first);
    const bool is_handed_over = variable != nullptr && variable->sort == Sort::pointer &&
                                expression.kind == Expression::Kind::name &&
                                code.at(expression.span.end) != "[";
    if (variable != nullptr && (code.is_target(expression) || is_handed_over ||
                                code.at(expression.span.first - 1) == "&")) {
      setters[variable].push_back(expression.statement);
    }
  }
  return setters;
}

std::string name_of_function(const Code& code, const Statement& function) {
  const size_t closing = function.head.end - (code.at(function.head.end - 2) == "try" ? 3 : 2);
  return code.at(code.tokens[closing].partner - 1);
}

std::map<size_t, int> static_slice(const Code& code, const std::set<int>& lines) {
  constexpr size_t most_statements = 500;
  std::map<size_t, int> distances;
  std::deque<size_t> waiting;
  for (size_t i = 0; i < code.statements.size(); ++i) {
    for (const int line : code.lines_of(code.statements[i].head)) {
      if (lines.count(line) > 0 && distances.emplace(i, 0).second) {
        waiting.push_back(i);
      }
    }
  }
  const Setters setters = setters_in(code);
  for (; !waiting.empty() && distances.size() < most_statements; waiting.pop_front()) {
    for (const size_t other : dependences_of(code, setters, waiting.front())) {
      if (other != absent && distances.emplace(other, distances[waiting.front()] + 1).second) {
        waiting.push_back(other);
      }
    }
  }
  return distances;
}

int nearest_in_slice(const Code& code, int line, const std::set<int>& allowed) {
  std::tuple<int, bool, int> least = {1 << 20, true, 0};
  int nearest = 0;
  for (const auto& [position, distance] : static_slice(code, {line})) {
    const Statement& statement = code.statements[position];
    for (const int other : code.lines_of(statement.head)) {
      const std::tuple rank = {distance, other > line, std::abs(other - line)};
      if (allowed.count(other) > 0 && statement.kind != Statement::Kind::function && rank < least) {
        least = rank;
        nearest = other;
      }
    }
  }
  return nearest;
}

}  // namespace tutor
