// Edits for a file that does not compile. A compiler often notices a mistake a line too late.
#include <algorithm>
#include <numeric>
#include <utility>

#include "tutor/analysis/edits/editor.hpp"

namespace tutor {
namespace {

size_t edit_distance(const std::string& a, const std::string& b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t best =
          std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

class SyntaxMender {
 public:
  explicit SyntaxMender(Editor& editor) : editor_(editor), code_(editor.code) {
    for (const Token& token : tokenise(code_.source + editor.request.skeleton)) {
      words_.insert(token.kind == Token::Kind::word ? token.text : "");
    }
    words_.insert({"get_global_id", "get_local_id", "get_group_id", "get_local_size", "barrier",
                   "CLK_LOCAL_MEM_FENCE", "sqrt", "exp", "fabs", "floor", "fmax", "fmin"});
  }

  void mend() {
    for (size_t token = 0; token < code_.tokens.size(); ++token) {
      const int distance = editor_.request.error_line - code_.tokens[token].line;
      const bool ends_line = token + 1 == code_.tokens.size() ||
                             code_.tokens[token + 1].line > code_.tokens[token].line;
      const bool leads_to_error = token + 1 < code_.tokens.size() &&
                                  code_.tokens[token + 1].line == editor_.request.error_line;
      if (!editor_.may_change({token, token + 1})) {
        continue;
      }
      if (ends_line && (distance == 0 || leads_to_error) && !contains(";{,", code_.at(token))) {
        offer(token, editor_.after(token, ";"), 0,
              "A semicolon is missing at the end of this line.");
      }
      if (ends_line && contains(";}", code_.at(token)) && !is_balanced_) {
        offer(token, editor_.after(token, cat(line_break, "}")), is_outdented(token) ? 0.5 : 3,
              "A closing brace is missing after this line.");
      }
      if (distance == 0 || leads_to_error || !is_balanced_) {
        mend_token(token);
      }
    }
    for (const Expression& expression : code_.expressions) {
      if (code_.lines_of(expression.span).count(editor_.request.error_line) > 0 &&
          !editor_.request.is_host) {
        mend_type(expression);
      }
    }
  }

 private:
  void offer(size_t token, const Replacement& part, double cost, const std::string& mistake) {
    editor_.edits.push_back(
        {{part}, cost, mistake, Edit::Remedy::syntax, code_.tokens[token].line});
  }

  size_t indent_at(size_t token) const {
    const size_t start = code_.source.rfind('\n', code_.tokens[token].begin) + 1;
    return code_.source.find_first_not_of(" \t", start) - start;
  }

  bool is_outdented(size_t token) const {
    return token + 1 == code_.tokens.size() ||
           indent_at(token + 1) + (code_.at(token + 1) == "}" ? 4 : 0) < indent_at(token);
  }

  void mend_token(size_t token) {
    const std::string& text = code_.at(token);
    const Span span = {token, token + 1};
    const bool is_near = std::abs(code_.tokens[token].line - editor_.request.error_line) <= 1;
    if (code_.tokens[token].kind == Token::Kind::mark &&
        (is_near || code_.tokens[token].partner == absent) &&
        (is_near || contains("()[]{}", text))) {
      offer(token, editor_.instead_of(span, ""), 2,
            cat("This line has a ", as_code(text), " too many."));
    }
    if (!is_near) {
      return;
    }
    for (const char* mark : {")", "]", "(", ",", ";"}) {
      offer(token, editor_.after(token, mark), code_.at(token + 1) == ";" ? 1 : 2.5,
            cat("This line lacks a ", as_code(mark), "."));
    }
    if (text == "," || text == ";") {
      offer(token, editor_.instead_of(span, text == "," ? ";" : ","), 2,
            "This line mixes up a comma and a semicolon.");
    }
    if (code_.tokens[token].kind != Token::Kind::word) {
      return;
    }
    if (code_.variable_at(token) == nullptr && sort_of_type(text) == Sort::other) {
      mend_name(token);
    } else if (editor_.request.is_host) {
      offer(token, editor_.before(token, "&"), 2,
            cat(as_code(text), " is passed where an address is needed."));
      offer(token, editor_.after(token, ".data()"), 2,
            cat(as_code(text), " is passed where an address is needed."));
    } else if (code_.at(token + 1) == "*" && code_.variable_at(token) == nullptr) {
      for (const char* space : {"__global ", "__local ", "__constant "}) {
        offer(token, editor_.before(token, space), 1,
              "This pointer does not say which memory it points into.");
      }
    }
  }

  void mend_name(size_t token) {
    const std::string& text = code_.at(token);
    const std::string mistake = cat("Nothing is called ", as_code(text), " here.");
    for (const std::string& word : words_) {
      if (!word.empty() && word.size() + text.size() < 80 &&
          edit_distance(text, word) <= (text.size() > 3 ? 2 : 1)) {
        offer(token, editor_.instead_of({token, token + 1}, word), 1, mistake);
      }
    }
    for (const Term& term :
         code_.at(token + 1) != "(" ? editor_.terms_at(token) : std::vector<Term>()) {
      offer(token, editor_.instead_of({token, token + 1}, term.text), 3 + term.cost, mistake);
    }
    if (code_.at(token + 1) == "=") {
      for (const char* type : {"int ", "float ", "size_t "}) {
        offer(token, editor_.before(token, type), 2, cat(as_code(text), " is not declared."));
      }
    }
  }

  // OpenCL C changes a vector's type by no cast and no assignment.
  void mend_type(const Expression& expression) {
    const std::string text = code_.text_of(
        expression.kind == Expression::Kind::cast ? code_.part(expression, 0) : expression);
    const Sort sort = code_.sort_of(expression);
    if (code_.is_target(expression) || sort > Sort::vector) {
      return;
    }
    const std::string fault = "mixes types that do not go together";
    for (const std::string& type : words_) {
      if (sort == Sort::vector && sort_of_type(type) == Sort::vector) {
        editor_.replace(
            expression, expression.span,
            cat("convert_", type, starts_with(type, "uchar") ? "_sat_rte(" : "(", text, ")"), 2,
            fault, Edit::Remedy::syntax);
      }
    }
    for (const char* type : {"(int)", "(float)"}) {
      if (sort != Sort::vector) {
        editor_.replace(expression, expression.span,
                        cat(type, expression.span.size() > 1 ? cat("(", text, ")") : text), 3,
                        fault, Edit::Remedy::syntax);
      }
    }
  }

  Editor& editor_;
  const Code& code_;
  const bool is_balanced_ = has_matching_brackets(code_.tokens);
  std::set<std::string> words_;
};

}  // namespace

void mend_syntax(Editor& editor) {
  SyntaxMender(editor).mend();
}

}  // namespace tutor
