#include "tutor/analysis/edits/editor.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace tutor {
namespace {

// "srcX2" is "src", "X" and "2".
std::vector<std::string> pieces_of(const std::string& text) {
  std::vector<std::string> pieces;
  unsigned char last = ' ';
  for (const unsigned char letter : text) {
    const bool continues = std::isalpha(last) != 0 && std::isalpha(letter) != 0 &&
                           (std::isupper(letter) == 0 || std::isupper(last) != 0);
    (continues ? pieces.back() : pieces.emplace_back()) += static_cast<char>(letter);
    last = letter;
  }
  return pieces;
}

std::string twin_of_piece(const std::string& piece) {
  static const std::vector<std::pair<std::string, std::string>> twins = {
      {"x", "y"},          {"X", "Y"},          {"w", "h"},          {"W", "H"},
      {"width", "height"}, {"Width", "Height"}, {"WIDTH", "HEIGHT"}, {"col", "row"},
      {"column", "row"},   {"cols", "rows"},    {"columns", "rows"}, {"Col", "Row"},
      {"COLUMNS", "ROWS"}, {"left", "top"},     {"input", "output"}, {"in", "out"},
      {"src", "dst"},      {"global", "local"}, {"i", "j"}};
  for (const auto& [one, other] : twins) {
    if (piece == one || piece == other) {
      return piece == one ? other : one;
    }
  }
  const bool ends_in_axis = piece.size() <= 3 && piece != "max" && piece != "idx" &&
                            contains("xywh", piece.substr(piece.size() - 1));
  return ends_in_axis ? piece.substr(0, piece.size() - 1) + twin_of_piece({piece.back()}) : piece;
}

bool is_unused(const Code& code, const Variable& variable) {
  const size_t end = std::min(variable.scope.end, code.tokens.size());
  return std::none_of(code.tokens.begin() + variable.scope.first + 1, code.tokens.begin() + end,
                      [&](const Token& token) { return token.text == variable.name; });
}

bool has_variable(const std::string& text, const std::string& name) {
  const std::vector<Token> tokens = tokenise(text);
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].text == name && (i == 0 || tokens[i - 1].text != ".")) {
      return true;
    }
  }
  return false;
}

void add_variables(const Code& code, size_t token, std::vector<Term>& terms) {
  int passed = 0;
  for (auto variable = code.variables.rbegin(); variable != code.variables.rend(); ++variable) {
    const Statement& home = code.statements[variable->statement];
    const bool is_being_declared = home.kind == Statement::Kind::declaration &&
                                   home.all.holds(token) &&
                                   !contains(code.text_of({variable->scope.first, token}), ",");
    if (!variable->scope.holds(token) || is_being_declared) {
      continue;
    }
    const bool is_local = home.kind != Statement::Kind::function && home.parent != absent;
    const double cost = is_unused(code, *variable) ? -2.0
                        : is_local                 ? 0.4 * std::log2(++passed)
                                                   : 0.5;
    terms.push_back({variable->name, variable->type, variable->sort, cost});
    if (variable->type == "int2" || variable->type == "float2") {
      const Sort sort = variable->type == "int2" ? Sort::integer : Sort::real;
      append(terms,
             {{variable->name + ".x", "", sort, 0.8}, {variable->name + ".y", "", sort, 0.8}});
    }
  }
}

// Such as `roi.x`, `local_size[1]` or a macro that the build's options define.
bool is_small_operand(const Code& code, const Expression& expression, size_t token) {
  const Variable* root = code.variable_at(expression.span.first);
  const std::string& word = code.at(expression.span.first);
  if (code.sort_of(expression) != Sort::integer || code.is_target(expression)) {
    return false;
  }
  if (root == nullptr) {
    return expression.kind == Expression::Kind::name ||
           (starts_with(word, "get_") && expression.span.size() == 4);
  }
  const bool has_fixed_index = expression.kind == Expression::Kind::index &&
                               code.part(expression, 1).kind == Expression::Kind::number;
  return root->scope.holds(token) && root->sort != Sort::vector &&
         (has_fixed_index || expression.kind == Expression::Kind::member) &&
         code.at(expression.span.end) != "(" && code.at(expression.span.end) != ".";
}

std::string subject_of_assignment(const Code& code, const Expression& assignment) {
  const Expression& target = code.part(assignment, 0);
  size_t root = target.span.first;
  while (root + 1 < target.span.end &&
         (code.tokens[root].kind != Token::Kind::word || code.at(root + 1) == "::")) {
    ++root;
  }
  const std::string& name = code.at(root);
  const bool is_declared =
      code.statements[assignment.statement].kind == Statement::Kind::declaration;
  const bool changes_later =
      std::any_of(code.expressions.begin(), code.expressions.end(), [&](const Expression& other) {
        return other.span.first > assignment.span.end && code.is_target(other) &&
               code.variable_at(other.span.first) == code.variable_at(target.span.first);
      });
  return cat(is_declared && changes_later                             ? "The first value of "
             : !is_declared && target.kind == Expression::Kind::index ? "The value stored in "
                                                                      : "The value of ",
             as_code(name));
}

}  // namespace

std::string twin_of(const std::string& text) {
  std::string twin;
  for (const std::string& piece : pieces_of(text)) {
    twin += twin_of_piece(piece);
  }
  return twin;
}

std::string off_by_one(const Code& code, const Expression& expression, bool must_grow) {
  const Expression* test =
      expression.parent != absent ? &code.expressions[expression.parent] : nullptr;
  if (expression.role != Expression::Role::loop_condition || test == nullptr ||
      precedence_of(code.at(test->mark)) != precedence_of("<")) {
    return "is off by one";
  }
  const bool is_upper_side =
      (expression.span.first > test->mark) == (code.at(test->mark)[0] == '<');
  return is_upper_side == must_grow ? "stops too early" : "runs too long";
}

Editor::Editor(const Code& source, const EditRequest& wanted) : code(source), request(wanted) {
  constexpr int commas_before_local_size = 5;
  int commas = commas_before_local_size + 1;
  for (size_t token = 0; token < code.tokens.size(); ++token) {
    commas =
        code.at(token) == "clEnqueueNDRangeKernel" ? 0 : commas + (code.at(token) == "," ? 1 : 0);
    if (commas == commas_before_local_size && code.variable_at(token) != nullptr) {
      local_sizes_.insert(code.at(token));
    }
  }
  for (const Expression& use : code.expressions) {
    const Variable* variable =
        use.kind == Expression::Kind::name ? code.variable_at(use.span.first) : nullptr;
    if (variable != nullptr && !code.is_target(use) && code.at(use.span.first - 2) != "sizeof" &&
        code.statements[variable->statement].kind == Statement::Kind::declaration &&
        may_change(code.statements[variable->statement].head)) {
      reads_.try_emplace(variable, use.span).first->second.end = use.span.end;
    }
  }
}

// Unless it only takes away, such an edit is likely to go round a mistake that is made where the
// variable is set.
bool Editor::leaves_unused(Span span, const std::string& text) const {
  return !contains(code.text_of(span), text) &&
         std::any_of(reads_.begin(), reads_.end(), [&](const auto& entry) {
           const auto& [variable, reads] = entry;
           return span.holds(reads.first) && reads.end <= span.end &&
                  !has_variable(text, variable->name);
         });
}

bool Editor::names_local_size(const std::string& text) const {
  return contains(text, "local") || local_sizes_.count(text.substr(0, text.find('['))) > 0;
}

bool Editor::may_change(Span span) const {
  const std::set<int> lines = code.lines_of(span);
  return std::any_of(lines.begin(), lines.end(),
                     [&](int line) { return request.lines.count(line) > 0; });
}

const std::vector<Term>& Editor::terms_at(size_t token) {
  constexpr size_t most_terms = 40;
  const auto [entry, is_new] = terms_.try_emplace(token);
  std::vector<Term>& terms = entry->second;
  if (!is_new) {
    return terms;
  }
  add_variables(code, token, terms);
  std::set<std::string> seen;
  for (const Expression& expression : code.expressions) {
    if (expression.span.size() <= 5 && expression.span.size() > 0 &&
        is_small_operand(code, expression, token) && seen.insert(code.text_of(expression)).second) {
      terms.push_back({code.text_of(expression), "", Sort::integer, 0.9});
    }
  }
  std::stable_sort(terms.begin(), terms.end(),
                   [](const Term& a, const Term& b) { return a.cost < b.cost; });
  terms.resize(std::min(terms.size(), most_terms));
  return terms;
}

std::vector<Term> Editor::integers_at(size_t token) {
  std::vector<Term> integers;
  const std::vector<Term>& all = terms_at(token);
  std::copy_if(all.begin(), all.end(), std::back_inserter(integers),
               [](const Term& term) { return term.sort == Sort::integer; });
  return integers;
}

Replacement Editor::instead_of(Span span, const std::string& text) const {
  return {code.tokens[span.first].begin, code.tokens[span.end - 1].end, text};
}

Replacement Editor::before(size_t token, const std::string& text) const {
  return {code.tokens[token].begin, code.tokens[token].begin, text};
}

Replacement Editor::after(size_t token, const std::string& text) const {
  return {code.tokens[token].end, code.tokens[token].end, text};
}

void Editor::replace(const Expression& in, Span span, const std::string& text, double cost,
                     const std::string& fault, Remedy remedy) {
  if (span.size() == 0 || !may_change(span)) {
    return;
  }
  const bool drops_variable = leaves_unused(span, text);
  // A formula of the solution's can do without any of the student's variables, and so would mend
  // every line that uses a wrong one.
  if (remedy == Remedy::borrowed && drops_variable) {
    return;
  }
  const bool is_of_loop = starts_with(fault, "stops ") || starts_with(fault, "runs ");
  add(in.statement, {instead_of(span, text)}, cost + (drops_variable ? 2.5 : 0),
      cat(is_of_loop ? "This loop" : subject_of(in), " ", fault, "."), remedy);
}

void Editor::add(size_t statement, std::vector<Replacement> parts, double cost,
                 const std::string& mistake, Remedy remedy) {
  std::stable_sort(parts.begin(), parts.end(),
                   [](const Replacement& a, const Replacement& b) { return a.begin < b.begin; });
  // The student's line at the first part, or else the statement's nearest.
  const auto token =
      std::partition_point(code.tokens.begin(), code.tokens.end() - 1,
                           [&](const Token& any) { return any.end < parts[0].begin; });
  const std::set<int> lines = code.lines_of(code.statements[statement].head);
  int line = *lines.begin();
  for (const int other : lines) {
    const bool is_nearer = std::abs(other - token->line) < std::abs(line - token->line);
    line = request.lines.count(other) > 0 && (is_nearer || request.lines.count(line) == 0) ? other
                                                                                           : line;
  }
  edits.push_back({std::move(parts), cost, mistake, remedy, line, statement});
}

std::string Editor::subject_of(const Expression& expression) const {
  static const std::map<Expression::Role, std::string> by_role = {
      {Expression::Role::condition, "This condition"},
      {Expression::Role::loop_start, "The start of this loop"},
      {Expression::Role::loop_condition, "The condition of this loop"},
      {Expression::Role::loop_step, "The step of this loop"}};
  for (const Expression* inner = &expression;; inner = &code.expressions[inner->parent]) {
    const Expression& whole = inner->parent != absent ? code.expressions[inner->parent] : *inner;
    const std::string name = whole.parts.empty() ? "" : code.text_of(code.part(whole, 0));
    const bool is_inside_brackets = inner->span.first > whole.mark;
    if (whole.kind == Expression::Kind::index && is_inside_brackets) {
      const Variable* array = code.variable_at(whole.span.first);
      const bool is_size = array != nullptr && array->scope.first == whole.span.first;
      return cat(is_size ? "The size of " : "The index into ",
                 as_code(name.substr(0, name.find('['))));
    }
    if (whole.kind == Expression::Kind::call && is_inside_brackets && starts_with(name, "cl") &&
        request.is_host) {
      return cat("An argument of ", name);
    }
    if (whole.kind == Expression::Kind::assignment && whole.role == Expression::Role::plain) {
      return subject_of_assignment(code, whole);
    }
    if (whole.kind == Expression::Kind::call && is_inside_brackets && whole.parent == absent &&
        whole.role == Expression::Role::plain && !starts_with(name, "CL_")) {
      return "An argument of " + as_code(name);
    }
    if (inner->parent == absent) {
      break;
    }
  }
  const Statement& statement = code.statements[expression.statement];
  if (statement.kind == Statement::Kind::macro) {
    return cat("The macro ", as_code(code.at(statement.all.first + 1)));
  }
  return expression.role != Expression::Role::plain ? by_role.at(expression.role)
         : code.at(statement.all.first) == "return" ? "The value returned here"
                                                    : "This statement";
}

}  // namespace tutor
