// Edits that work a value out from the same operands by another formula.
#include <cmath>
#include <cstdlib>

#include "tutor/analysis/edits/editor.hpp"

namespace tutor {
namespace {

// Of A and B.
const std::vector<std::string> formulas_of_one = {
    "A - floor(A)", "floor(A)", "fabs(A)", "sqrt(A)", "A * A", "1 - A", "dot(A, A)", "length(A)"};
const std::vector<std::string> formulas_of_two = {
    "A + B",           "A - B",     "A * B",     "A / B",
    "A + B * (1 - A)", "max(A, B)", "min(A, B)", "sqrt(A * A + B * B)"};

std::string filled(const std::string& formula, const std::string& a, const std::string& b) {
  std::string text;
  for (const char letter : formula) {
    text += letter == 'A' ? a : letter == 'B' ? b : std::string(1, letter);
  }
  return text;
}

void try_formulas(Editor& editor, const Expression& expression) {
  const Code& code = editor.code;
  const bool is_call = expression.kind == Expression::Kind::call;
  std::vector<std::string> operands;
  for (size_t i = is_call ? 1 : 0; i < expression.parts.size(); ++i) {
    const Expression& part = code.part(expression, i);
    const bool is_compound =
        part.kind == Expression::Kind::binary || part.kind == Expression::Kind::conditional;
    if (part.kind != Expression::Kind::number) {
      operands.push_back(is_compound ? cat("(", code.text_of(part), ")") : code.text_of(part));
    }
  }
  if (operands.empty() || operands.size() > 2 || (!is_call && operands.size() == 1)) {
    return;
  }
  const bool is_operand = code.expressions[expression.parent].kind == Expression::Kind::binary;
  for (const std::string& formula : operands.size() == 1 ? formulas_of_one : formulas_of_two) {
    const std::string text = filled(formula, operands.front(), operands.back());
    editor.replace(expression, expression.span, is_operand ? cat("(", text, ")") : text,
                   is_call ? 3.2 : 4.6, "is worked out by a wrong formula");
  }
}

}  // namespace

void change_formulas(Editor& editor) {
  const Code& code = editor.code;
  for (const Expression& expression : code.expressions) {
    const Sort sort = code.sort_of(expression);
    if (expression.parent == absent || (sort != Sort::real && sort != Sort::vector) ||
        !editor.may_change(expression.span)) {
      continue;
    }
    // Of the functions that only compute, none has an underscore, a capital or a digit.
    const std::string& name = code.at(expression.span.first);
    const bool is_function =
        expression.kind == Expression::Kind::call &&
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos &&
        !contains(code.source, cat(" ", name, "(__"));
    if (is_function || expression.kind == Expression::Kind::binary) {
      try_formulas(editor, expression);
    }
    if (code.at(expression.mark) == "*" &&
        code.part(expression, 1).kind == Expression::Kind::number) {
      const double factor = std::strtod(code.text_of(code.part(expression, 1)).c_str(), nullptr);
      if (factor > 1e-3 && factor < 0.5) {
        editor.replace(expression, {expression.mark, expression.span.end},
                       cat("/ ", std::lround(1 / factor), ".0f"), 2,
                       "is multiplied by a rounded constant, where it must be divided");
      }
    }
  }
}

}  // namespace tutor
