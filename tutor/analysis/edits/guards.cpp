// Edits that keep a work-item from an access that is out of bounds.
#include <algorithm>

#include "tutor/analysis/edits/editor.hpp"

namespace tutor {
namespace {

struct Guard {
  std::string holds, fails;
  double cost;
};

// The index itself, its sums, and its variables.
void collect_positions(const Code& code, const Expression& index, std::vector<std::string>& all) {
  const bool is_sum = code.at(index.mark) == "+" && index.span.size() <= 5;
  const bool is_position = is_sum || (index.kind == Expression::Kind::name &&
                                      code.variable_at(index.span.first) != nullptr);
  if (is_position && code.sort_of(index) == Sort::integer &&
      std::count(all.begin(), all.end(), code.text_of(index)) == 0) {
    all.push_back(code.text_of(index));
  }
  for (const size_t part : index.parts) {
    collect_positions(code, code.expressions[part], all);
  }
}

// Each position against each limit, and two axes together.
std::vector<Guard> guards_for(Editor& editor, size_t token,
                              const std::vector<std::string>& positions) {
  std::vector<Guard> guards;
  const std::vector<Term> limits = editor.integers_at(token);
  const auto is_known = [&](const std::string& text) {
    return std::any_of(limits.begin(), limits.end(),
                       [&](const Term& any) { return any.text == text; });
  };
  const auto is_parameter = [&](const std::string& text) {
    return std::any_of(
        editor.code.variables.begin(), editor.code.variables.end(), [&](const Variable& any) {
          return (text == any.name || starts_with(text, any.name + ".")) &&
                 editor.code.statements[any.statement].kind == Statement::Kind::function;
        });
  };
  for (const std::string& position : positions) {
    guards.push_back({position + " >= 0", position + " < 0", 1});
    for (const Term& limit : limits) {
      const double cost = std::min(limit.cost, 0.0) / 2 + (is_parameter(limit.text) ? 0 : 1.5);
      const Guard one = {cat(position, " < ", limit.text), cat(position, " >= ", limit.text), cost};
      if (position == limit.text) {
        continue;
      }
      guards.push_back(one);
      if (twin_of(position) != position && twin_of(limit.text) != limit.text &&
          is_known(twin_of(limit.text))) {
        guards.push_back({cat(one.holds, " && ", twin_of(one.holds)),
                          cat(one.fails, " || ", twin_of(one.fails)), cost + 0.1});
      }
    }
  }
  return guards;
}

void return_early(Editor& editor, const Variable& id) {
  const Code& code = editor.code;
  size_t last = id.statement;
  while (last + 1 < code.statements.size() &&
         contains(code.text_of(code.statements[last + 1].head), "get_global_id")) {
    ++last;
  }
  const size_t token = code.statements[last].all.end;
  const bool is_own_place = editor.may_change(code.statements[last].head);
  if (last + 1 == code.statements.size() ||
      (!is_own_place && !editor.may_change(code.statements[last + 1].head))) {
    return;
  }
  for (const Guard& guard : guards_for(editor, token, {id.name})) {
    editor.add(is_own_place ? last : last + 1,
               {editor.after(token - 1, cat(line_break, "if (", guard.fails, ") return;"))},
               3.8 + guard.cost,
               "A guard is missing here: the spare work-items of the range go on too.",
               Edit::Remedy::guard);
  }
}

void guard_access(Editor& editor, const Expression& access) {
  const Code& code = editor.code;
  const Statement& statement = code.statements[access.statement];
  std::vector<std::string> positions;
  collect_positions(code, code.part(access, 1), positions);
  const std::string mistake = cat("This access to ", as_code(code.at(access.span.first)),
                                  " lacks a guard: some work-items must not make it.");
  for (const Guard& guard : guards_for(editor, access.span.first, positions)) {
    if (statement.kind == Statement::Kind::simple) {
      editor.add(access.statement,
                 {editor.before(statement.all.first, cat("if (", guard.holds, ") "))},
                 4.5 + guard.cost, mistake, Edit::Remedy::guard);
    }
    if (!code.is_target(access) && code.at(access.span.end) != "[") {
      editor.add(access.statement,
                 {editor.instead_of(access.span,
                                    cat("(", guard.holds, " ? ", code.text_of(access), " : 0)"))},
                 4.8 + guard.cost, mistake, Edit::Remedy::guard);
    }
  }
}

void complete_condition(Editor& editor, const Expression& condition) {
  const Code& code = editor.code;
  const std::string text = code.text_of(condition);
  const bool turns_away = contains(text, ">=") && !contains(text, "&&");
  std::vector<std::string> positions;
  for (const Expression& other : code.expressions) {
    if (other.kind == Expression::Kind::index &&
        code.statements[condition.statement].all.holds(other.span.first)) {
      collect_positions(code, code.part(other, 1), positions);
    }
  }
  std::vector<Guard> guards = guards_for(editor, condition.span.first, positions);
  if (twin_of(text) != text) {
    guards.push_back({twin_of(text), twin_of(text), -1.5});
  }
  for (const Guard& guard : guards) {
    editor.replace(condition, condition.span,
                   turns_away ? cat(text, " || ", guard.fails) : cat(text, " && ", guard.holds),
                   4.6 + guard.cost, "leaves out one of the limits", Edit::Remedy::guard);
    const Expression& bare =
        condition.kind == Expression::Kind::group ? code.part(condition, 0) : condition;
    for (size_t i = 0; i < 2 && code.at(bare.mark) == "&&"; ++i) {
      const Expression& test = code.part(bare, i);
      editor.replace(test, test.span, guard.holds,
                     (test.kind == Expression::Kind::name ? 3.2 : 5) + guard.cost,
                     "goes by the wrong limit", Edit::Remedy::guard);
    }
  }
}

}  // namespace

void add_guards(Editor& editor) {
  const Code& code = editor.code;
  for (const Variable& variable : code.variables) {
    if (contains(code.text_of(code.statements[variable.statement].head), "get_g")) {
      return_early(editor, variable);
    }
  }
  for (const Expression& expression : code.expressions) {
    if (!editor.may_change(expression.span)) {
      continue;
    }
    const Expression* parent =
        expression.parent != absent ? &code.expressions[expression.parent] : nullptr;
    const Variable* array = code.variable_at(expression.span.first);
    if (parent == nullptr ? expression.role == Expression::Role::condition ||
                                expression.role == Expression::Role::loop_condition
                          : parent->kind == Expression::Kind::conditional &&
                                parent->span.first == expression.span.first) {
      complete_condition(editor, expression);
    } else if (expression.kind == Expression::Kind::index && array != nullptr &&
               array->scope.first != expression.span.first) {
      guard_access(editor, expression);
    }
  }
}

}  // namespace tutor
