#include "tutor/analysis/source/static_slice.hpp"

#include <algorithm>
#include <deque>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

using Setters = std::map<const Variable*, std::vector<size_t>>;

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
    if (decides || is_result || calls_it) {
      found.push_back(i);
    } else if (leaves_before) {
      append(found, {i, code.enclosing(i, Statement::Kind::branch)});
    }
  }
  return found;
}

const Expression& without_conversions(const Code& code, const Expression& value) {
  const bool converts = value.kind == Expression::Kind::call && value.parts.size() == 2 &&
                        starts_with(code.at(value.span.first), "convert_");
  if (converts || (value.kind == Expression::Kind::unary && code.at(value.mark) == "&") ||
      value.kind == Expression::Kind::cast || value.kind == Expression::Kind::group) {
    return without_conversions(code, code.part(value, value.parts.size() - 1));
  }
  return value;
}

// What a statement assigns, or hands to a function that stores it or passes it on. Null if it does
// neither.
const Expression* stored_value(const Code& code, size_t statement) {
  for (const Expression& whole : code.expressions) {
    if (whole.statement != statement || whole.parts.size() < 2) {
      continue;
    }
    const std::string& name = code.at(whole.span.first);
    if (const auto set = std::find_if(code.expressions.begin(), code.expressions.end(),
                                      [&](const Expression& inner) {
                                        return inner.statement == statement &&
                                               inner.parts.size() == 5 &&
                                               code.at(inner.span.first) == "clSetKernelArg";
                                      });
        set != code.expressions.end()) {
      return &code.part(*set, 4);
    }
    if (code.at(whole.mark) == "=" || starts_with(name, "vstore")) {
      return &code.part(whole, 1);
    }
    return starts_with(name, "write_image") ? &code.part(whole, whole.parts.size() - 1) : nullptr;
  }
  return nullptr;
}

}  // namespace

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

int computing_line(const Code& code, int line) {
  const Setters setters = setters_in(code);
  size_t position = code.statements.size();
  while (position-- > 0 && code.lines_of(code.statements[position].head).count(line) == 0) {
  }
  while (const Expression* stored = stored_value(code, position)) {
    const Expression& value = without_conversions(code, *stored);
    const bool is_variable =
        value.kind == Expression::Kind::name || value.kind == Expression::Kind::index;
    const auto known = setters.find(is_variable ? code.variable_at(value.span.first) : nullptr);
    if (known == setters.end()) {
      break;
    }
    const std::vector<size_t>& all = known->second;
    const auto later = std::lower_bound(all.begin(), all.end(), position);
    if (later == all.begin()) {
      break;
    }
    position = *std::prev(later);
    line = code.line_of(code.statements[position]);
  }
  return line;
}

}  // namespace tutor
