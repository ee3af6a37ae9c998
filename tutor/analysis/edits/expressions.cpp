// Edits that add to an expression, take from it or rearrange it.
#include <algorithm>

#include "tutor/analysis/edits/editor.hpp"

namespace tutor {
namespace {

class ExpressionEditor {
 public:
  ExpressionEditor(Editor& editor, const Expression& expression)
      : editor_(editor),
        code_(editor.code),
        own_(expression),
        parent_(expression.parent != absent ? &code_.expressions[expression.parent] : nullptr),
        text_(code_.text_of(expression)),
        mark_(code_.at(expression.mark)),
        sort_(code_.sort_of(expression)) {}

  void edit() {
    exchange_parts();
    if (code_.is_target(own_)) {
      return;
    }
    take_away();
    if (own_.kind == Kind::binary) {
      regroup();
      divide_otherwise();
      convert_before_dividing();
      transpose();
      make_conditional();
      move_subtrahend();
    }
    const bool is_accessed = parent_ != nullptr && parent_->span.first == own_.span.first &&
                             (parent_->kind == Kind::member || parent_->kind == Kind::index ||
                              parent_->kind == Kind::call);
    const bool is_dimension = parent_ != nullptr && parent_->kind == Kind::call &&
                              starts_with(code_.at(parent_->span.first), "get_");
    if (is_accessed || is_dimension) {
      return;
    }
    add_what_is_missing();
    if (sort_ <= Sort::vector && own_.kind != Kind::group && own_.kind != Kind::number) {
      add_constants();
      add_terms();
      add_functions();
    }
  }

 private:
  using Kind = Expression::Kind;
  using Remedy = Edit::Remedy;

  static constexpr int tightest = 99;
  static constexpr const char* drops_fraction =
      "has a division of integers, which drops the fraction";

  int binding_of(const Expression& expression) const {
    const bool has_operator = expression.kind == Kind::binary ||
                              expression.kind == Kind::conditional ||
                              expression.kind == Kind::assignment;
    return has_operator ? precedence_of(code_.at(expression.mark)) : tightest;
  }

  // Its text, in parentheses if it would come apart beside that operator.
  std::string beside(const Expression& expression, const std::string& mark) const {
    const std::string text = code_.text_of(expression);
    return binding_of(expression) < precedence_of(mark) ? cat("(", text, ")") : text;
  }

  bool is_operand() const {
    return parent_ != nullptr && (parent_->kind == Kind::binary || parent_->kind == Kind::unary ||
                                  parent_->kind == Kind::cast);
  }

  // Not a part of a sum or a product.
  bool is_whole() const { return !is_operand() || binding_of(*parent_) < precedence_of("<<"); }

  // `binding` is that of the new text's weakest operator.
  void offer(const std::string& text, int binding, double cost, const std::string& fault,
             Remedy remedy = Remedy::any) {
    const bool comes_apart = is_operand() && binding != tightest &&
                             (binding < binding_of(*parent_) ||
                              (binding == binding_of(*parent_) && own_.span.first > parent_->mark));
    editor_.replace(own_, own_.span, comes_apart ? cat("(", text, ")") : text, cost, fault, remedy);
  }

  void append_operation(const std::string& mark, const std::string& operand, double cost,
                        const std::string& fault) {
    // What the file says elsewhere is likelier to be meant here too.
    const std::string text = cat(beside(own_, mark), " ", mark, " ", operand);
    const bool is_here = parent_ != nullptr && code_.at(parent_->mark) == mark &&
                         contains(code_.text_of(*parent_), operand);
    const bool is_familiar =
        !is_here && text_.size() + operand.size() > 3 &&
        (contains(code_.source, text) ||
         (contains("+*", mark) && contains(code_.source, cat(operand, " ", mark, " ", text_))));
    offer(text, precedence_of(mark), cost - (is_familiar ? 1.3 : 0), fault);
  }

  void take_away() {
    const auto keep = [&](size_t position, double cost, const std::string& fault) {
      const Expression& kept = code_.part(own_, position);
      offer(code_.text_of(kept), binding_of(kept), cost, fault);
    };
    const auto without = [&](size_t position) {
      return cat("has a part that does not belong: ",
                 as_code(code_.text_of(code_.part(own_, position))));
    };
    if (own_.kind == Kind::binary && (sort_ != Sort::other || mark_ == "&&" || mark_ == "||")) {
      const double cost = precedence_of(mark_) < precedence_of("*") ? 2.3 : 2.6;
      keep(0, cost, without(1));
      keep(1, cost + 0.6, without(0));
    } else if (own_.kind == Kind::conditional) {
      keep(1, 3.5, "makes a choice that it should not");
      keep(2, 3.5, "makes a choice that it should not");
    } else if (own_.kind == Kind::cast) {
      keep(0, 2.8, "has a cast that changes it");
    } else if (own_.kind == Kind::unary && contains("-!~&*", mark_)) {
      keep(0, 2, cat("has a ", as_code(mark_), " that does not belong"));
    } else if (own_.kind == Kind::group && is_operand()) {
      offer(code_.text_of(code_.part(own_, 0)), tightest, 3.5, "is worked out in the wrong order");
    } else if (own_.kind == Kind::call && sort_ <= Sort::vector && !starts_with(text_, "get_") &&
               !starts_with(text_, "(")) {
      for (size_t i = 1; i < std::min<size_t>(own_.parts.size(), 3); ++i) {
        keep(i, 2.2 + i,
             cat("should not go through ", as_code(code_.text_of(code_.part(own_, 0)))));
      }
    }
  }

  void exchange_parts() {
    const bool has_order =
        own_.kind == Kind::binary && contains("- / % << >>", mark_) && sort_ != Sort::other;
    const bool is_sequence = own_.kind == Kind::call || own_.kind == Kind::conditional ||
                             (own_.kind == Kind::list && mark_ == "{");
    const bool is_api_call = starts_with(text_, "cl") && editor_.request.is_host;
    const size_t first = own_.kind == Kind::call || own_.kind == Kind::conditional ? 1 : 0;
    const auto offer_exchange = [&](const Expression& a, const Expression& b, double cost) {
      if (a.span.size() > 0 && b.span.size() > 0 && editor_.may_change(a.span) &&
          editor_.may_change(b.span)) {
        editor_.add(own_.statement,
                    {editor_.instead_of(a.span, has_order ? beside(b, mark_) : code_.text_of(b)),
                     editor_.instead_of(b.span, has_order ? beside(a, "*") : code_.text_of(a))},
                    cost, cat(editor_.subject_of(a), " has two parts in each other's places."));
      }
    };
    for (size_t i = first; (has_order || is_sequence) && i < own_.parts.size(); ++i) {
      for (size_t j = i + 1; j < std::min(own_.parts.size(), i + 3); ++j) {
        offer_exchange(code_.part(own_, i), code_.part(own_, j),
                       (is_api_call ? 2.5 : 1.5) + (j - i));
      }
    }
    if (own_.kind == Kind::index && code_.part(own_, 0).kind == Kind::index) {
      offer_exchange(code_.part(code_.part(own_, 0), 1), code_.part(own_, 1), 2);
    }
  }

  // Parentheses from one operand of a chain to a later one.
  void regroup() {
    const Statement& statement = code_.statements[own_.statement];
    const auto enclose = [&](size_t first, size_t last, double cost) {
      editor_.add(own_.statement, {editor_.before(first, "("), editor_.after(last, ")")}, cost,
                  cat(editor_.subject_of(own_),
                      " is worked out in the wrong order: parentheses are missing."));
    };
    if (statement.kind == Statement::Kind::macro && parent_ == nullptr) {
      enclose(own_.span.first, own_.span.end - 1, 1.5);
    }
    if (parent_ != nullptr && parent_->kind == Kind::binary) {
      return;
    }
    std::vector<const Expression*> operands;
    collect_operands(own_, operands);
    for (size_t i = 0; i < operands.size() && operands.size() <= 16; ++i) {
      for (size_t j = i + 1; j < operands.size(); ++j) {
        const std::string& outside_left = i > 0 ? code_.at(operands[i]->span.first - 1) : "";
        const int right =
            j + 1 < operands.size() ? precedence_of(code_.at(operands[j]->span.end)) : 0;
        int inside = tightest;
        for (size_t k = i; k < j; ++k) {
          inside = std::min(inside, precedence_of(code_.at(operands[k]->span.end)));
        }
        const bool turns_signs =
            (outside_left == "-" || outside_left == "/") && inside == precedence_of(outside_left);
        if (inside >= precedence_of("&") - 2 &&
            (turns_signs || inside < std::max(right, precedence_of(outside_left)))) {
          enclose(operands[i]->span.first, operands[j]->span.end - 1, turns_signs ? 2.5 : 3.5);
        }
      }
    }
  }

  void collect_operands(const Expression& expression, std::vector<const Expression*>& all) const {
    if (expression.kind == Kind::binary) {
      collect_operands(code_.part(expression, 0), all);
      collect_operands(code_.part(expression, 1), all);
    } else if (expression.span.size() > 0) {
      all.push_back(&expression);
    }
  }

  void divide_otherwise() {
    if (mark_ != "/" || sort_ != Sort::integer) {
      return;
    }
    const std::string divisor = code_.text_of(code_.part(own_, 1));
    offer(cat("(", code_.text_of(code_.part(own_, 0)), " + ", divisor, " - 1) / ", divisor),
          precedence_of("/"), code_.part(own_, 1).kind == Kind::number ? 2 : 0.9, rounds_down);
    const bool is_number = code_.part(own_, 1).kind == Kind::number;
    offer(cat(code_.text_of(code_.part(own_, 0)), " / ",
              is_number ? divisor + ".0f" : "(float)" + divisor),
          precedence_of("/"), 1.8, drops_fraction);
  }

  // `convert_float2(a / b)` becomes `convert_float2(a) / convert_float2(b)`.
  void convert_before_dividing() {
    const std::string& function = code_.at(parent_ != nullptr ? parent_->span.first : absent);
    if (mark_ != "/" || !starts_with(function, "convert_float") || parent_->kind != Kind::call) {
      return;
    }
    const Expression& divisor = code_.part(own_, 1);
    const std::string below = code_.text_of(divisor);
    editor_.replace(
        *parent_, {own_.mark, parent_->span.end},
        divisor.kind == Kind::number ? cat(") / ", below) : cat(") / ", function, "(", below, ")"),
        1.5, drops_fraction);
  }

  // Under a flag that another statement goes by, the operation is left out.
  void make_conditional() {
    const Expression& last = code_.part(own_, 1);
    if (parent_ == nullptr || parent_->kind != Kind::assignment || last.kind != Kind::name) {
      return;
    }
    for (const Expression& flag : code_.expressions) {
      const bool decides = flag.role == Expression::Role::condition
                               ? flag.parent == absent
                               : code_.at(flag.span.end) == "?";
      if (decides && flag.kind == Kind::name) {
        const std::string question = code_.text_of(flag) + " ? ";
        offer(cat(question, code_.text_of(last), " : ", text_), 0, 3.5,
              "is the same in both cases, and should not be");
        offer(cat(question, text_, " : ", code_.text_of(last)), 0, 3.5,
              "is the same in both cases, and should not be");
      }
    }
  }

  // `a < b - c` becomes `a + c < b`.
  void move_subtrahend() {
    const Expression& right = code_.part(own_, 1);
    if (mark_[0] == '<' && mark_ != "<<" && right.kind == Kind::binary &&
        code_.at(right.mark) == "-") {
      offer(cat(code_.text_of(code_.part(own_, 0)), " + ", code_.text_of(code_.part(right, 1)), " ",
                mark_, " ", code_.text_of(code_.part(right, 0))),
            precedence_of("<"), 2.5, "has an unsigned difference, which wraps round below 0");
    }
  }

  // `a * n + b` becomes `b * m + a`.
  void transpose() {
    for (size_t side = 0; side < 2 && mark_ == "+" && sort_ == Sort::integer; ++side) {
      const Expression& product = code_.part(own_, side);
      if (product.kind != Kind::binary || code_.at(product.mark) != "*") {
        continue;
      }
      const std::string old_stride = code_.text_of(code_.part(product, 1));
      for (const Term& stride : editor_.integers_at(own_.span.first)) {
        const bool is_akin = stride.text == old_stride || stride.text == twin_of(old_stride) ||
                             contains(code_.source, cat(code_.text_of(code_.part(own_, 1 - side)),
                                                        " * ", stride.text));
        offer(cat(beside(code_.part(own_, 1 - side), "*"), " * ", stride.text, " + ",
                  code_.text_of(code_.part(product, 0))),
              precedence_of("+"), is_akin ? 2.5 : 4.3 + stride.cost,
              "steps through memory in the wrong order");
      }
    }
  }

  // To what is no number.
  void add_what_is_missing() {
    const bool is_condition = own_.role == Expression::Role::condition ||
                              (parent_ != nullptr && parent_->kind == Kind::conditional &&
                               own_.span.first == parent_->span.first);
    if (is_condition && own_.kind == Kind::name && is_whole()) {
      offer("!" + text_, tightest, editor_.request.is_host ? 3.5 : 2,
            "asks for the opposite of what it should");
    }
    if (own_.kind == Kind::list && mark_ == "(" && !editor_.request.is_host) {
      for (const char* type : {"int", "float", "uchar"}) {
        offer(cat("(", type, own_.parts.size(), ")", text_), tightest, 1,
              "is a list in parentheses, which is no vector: only its last item counts");
      }
    }
    if (editor_.request.is_host && own_.kind == Kind::unary && mark_ == "&") {
      offer(text_.substr(1) + ".data()", tightest, 3,
            "passes a container's address, and not its contents'");
    }
  }

  void add_constants() {
    const double rarity = is_whole() || own_.span.size() <= 4 ? 0 : 1.2;
    if (sort_ == Sort::integer) {
      append_operation("-", "1", 2.9 + rarity, off_by_one(code_, own_, false));
      append_operation("+", "1", 3.1 + rarity, off_by_one(code_, own_, true));
    }
    if (!editor_.request.is_host) {
      const double cost = sort_ != Sort::integer ? 3.5 : is_real_context() ? 3.2 : 99;
      append_operation("+", "0.5f", cost + rarity, "is off by a half");
      append_operation("-", "0.5f", cost + rarity + 0.3, "is off by a half");
    }
    const bool counts_bytes = is_whole() && (statement_holds("Buffer") || statement_holds("yte") ||
                                             statement_holds(".size()"));
    using Factors = std::vector<std::pair<std::string, double>>;
    Factors factors =
        editor_.request.is_host
            ? Factors{{"sizeof(cl_float)", counts_bytes ? 2.5 : 5}, {"3", 3.5}, {"2", 4.5}}
        : sort_ == Sort::integer ? Factors{{"2", 4}, {"3", 4.4}, {"4", 4.4}}
                                 : Factors{{"2.0f", 4.2}, {"255.0f", 4.2}};
    // A function such as vload8 counts in whole vectors.
    const std::string& function =
        code_.at(parent_ != nullptr && parent_->kind == Kind::call ? parent_->span.first : absent);
    if (sort_ == Sort::integer &&
        (starts_with(function, "vload") || starts_with(function, "vstore"))) {
      factors.emplace_back(function.substr(function.find('d') == 4 ? 5 : 6), 1.5);
    }
    for (const auto& [factor, cost] : factors) {
      append_operation("*", factor, cost + rarity, "is too small by a factor");
      append_operation("/", factor, cost + rarity + 0.8, "is too large by a factor");
    }
    if (!editor_.request.is_host) {
      offer("-" + beside(own_, "*"), tightest, (sort_ == Sort::integer ? 5.5 : 4) + rarity,
            "has a wrong sign");
    }
  }

  bool statement_holds(const std::string& text) const {
    return contains(code_.text_of(code_.statements[own_.statement].head), text);
  }

  bool is_real_context() const {
    return parent_ != nullptr &&
           (code_.sort_of(*parent_) == Sort::real || code_.sort_of(*parent_) == Sort::vector);
  }

  void add_terms() {
    const double rarity = is_whole() ? 0 : 1.3;
    for (const Term& term : editor_.terms_at(own_.span.first)) {
      if (term.sort > sort_ || (term.sort < sort_ && term.cost >= 0 && !is_whole())) {
        continue;
      }
      if (own_.kind == Kind::binary && is_whole() && term.sort == sort_) {
        offer(term.text, tightest, 5.5 + term.cost, "is worked out from the wrong things");
      }
      const double cost = 4.8 + rarity + term.cost + (term.sort < sort_ ? 1 : 0);
      append_operation("+", term.text, cost, "lacks a term");
      append_operation(
          "*", term.text,
          editor_.request.is_host && contains(term.text, "local") && statement_holds("global")
              ? 2
              : cost + 0.2,
          "lacks a factor");
      if (is_whole() && ends_with(text_, "/ " + term.text)) {
        append_operation("*", term.text, 2,
                         "counts whole groups, where it should count their items");
      }
      append_operation("-", term.text, cost + 0.6, "lacks a term");
      append_operation("/", term.text, cost + 1.2, "lacks a division");
      if (sort_ == Sort::integer && own_.kind == Kind::name && !editor_.request.is_host) {
        offer(cat(term.text, " - 1 - ", text_), precedence_of("-"), cost + 0.3,
              "counts from the wrong end");
      }
      if (editor_.request.is_host && is_whole() && editor_.names_local_size(term.text) &&
          !statement_holds("round_up") && !editor_.names_local_size(text_)) {
        offer(cat("common::round_up(", text_, ", ", term.text, ")"), tightest, 2.5,
              "is no whole number of work-groups", Remedy::guard);
      }
    }
  }

  void add_functions() {
    const auto wrap = [&](const std::string& function, const std::string& more, double cost,
                          const std::string& fault, Remedy remedy = Remedy::any) {
      offer(cat(function, "(", text_, more, ")"), tightest, cost, fault, remedy);
    };
    const bool is_converted =
        parent_ != nullptr &&
        (parent_->kind == Kind::cast || starts_with(code_.at(parent_->span.first), "convert_"));
    const Variable* target = parent_ != nullptr && parent_->kind == Kind::assignment
                                 ? code_.variable_at(parent_->span.first)
                                 : nullptr;
    if (editor_.request.is_host) {
      return;
    }
    if (sort_ != Sort::integer &&
        (is_converted || (target != nullptr && target->sort == Sort::integer))) {
      wrap("floor", "", 2.2, "is rounded the wrong way");
      wrap("round", "", 2.5, "is rounded the wrong way");
    }
    if (own_.kind == Kind::cast && contains(text_, "(uchar)")) {
      offer(cat("convert_uchar_sat_rte(", code_.text_of(code_.part(own_, 0)), ")"), tightest, 2,
            "is cast, which neither rounds it nor keeps it in range");
    }
    if (sort_ == Sort::integer && own_.kind != Kind::binary) {
      wrap("(int)", "", 5, "is unsigned where it must be able to go below 0");
    }
    if (!is_whole() && !is_converted) {
      return;
    }
    if (sort_ != Sort::integer) {
      wrap("fabs", "", 5, "can be negative where it must not");
      wrap("sqrt", "", 5, "lacks a step");
      append_operation("*", beside(own_, "*"), 5, "lacks a step");
      wrap("clamp", ", 0.0f, 255.0f", 4.5, "can leave its range");
      return;
    }
    wrap("max", ", 0", 5, "can go below its range", Remedy::guard);
    for (const Term& bound : editor_.integers_at(own_.span.first)) {
      wrap("clamp", cat(", 0, ", bound.text, " - 1"), 5.8 + bound.cost, "can leave its range",
           Remedy::guard);
      wrap("min", cat(", ", bound.text),
           (mark_ == "+" && target != nullptr ? 4.3 : 6.3) + bound.cost, "can go past its range",
           Remedy::guard);
    }
  }

  Editor& editor_;
  const Code& code_;
  const Expression& own_;
  const Expression* parent_;
  std::string text_, mark_;
  Sort sort_;
};

// Two names change places throughout a statement, or one takes the other's at every use.
void exchange_names(Editor& editor, size_t statement) {
  const Code& code = editor.code;
  const Span head = code.statements[statement].head;
  std::map<std::string, std::vector<size_t>> uses;
  for (size_t token = head.first; token < head.end; ++token) {
    const Variable* variable = code.variable_at(token);
    if (variable != nullptr && variable->scope.first != token &&
        editor.may_change({token, token + 1})) {
      uses[variable->name].push_back(token);
    }
  }
  for (auto a = uses.begin(); a != uses.end(); ++a) {
    for (auto b = std::next(a); b != uses.end(); ++b) {
      if (code.variable_at(a->second[0])->sort != code.variable_at(b->second[0])->sort) {
        continue;
      }
      std::vector<Replacement> parts;
      for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
        for (const size_t token : from->second) {
          parts.push_back(editor.instead_of({token, token + 1}, to->first));
        }
      }
      editor.add(statement, parts, twin_of(a->first) == b->first ? 2 : 3.4,
                 cat(as_code(a->first), " and ", as_code(b->first),
                     " do not play the parts here that they should."));
    }
  }
}

// Each use of a macro's parameters gets parentheses, and so does the whole.
void enclose_parameters(Editor& editor, size_t statement) {
  const Code& code = editor.code;
  const Span all = code.statements[statement].all;
  const Span body = {code.next(all.first + 2), all.end - 1};
  if (code.at(all.first) != "#define" || code.at(all.first + 2) != "(" || body.first >= body.end ||
      !editor.may_change(body)) {
    return;
  }
  std::string text;
  for (size_t token = body.first; token < body.end; ++token) {
    const std::string& word = code.at(token);
    const bool is_parameter = std::any_of(
        &code.tokens[all.first + 3], &code.tokens[body.first],
        [&](const Token& any) { return any.kind == Token::Kind::word && any.text == word; });
    text += cat(code.tokens[token].begin > code.tokens[token - 1].end && !text.empty() ? " " : "",
                is_parameter ? cat("(", word, ")") : word);
  }
  editor.add(statement, {editor.instead_of(body, cat("(", text, ")"))}, 1,
             cat("The macro ", as_code(code.at(all.first + 1)),
                 " lacks parentheses, so it is worked out in the wrong order."));
}

}  // namespace

void change_expressions(Editor& editor) {
  for (const Expression& expression : editor.code.expressions) {
    if (editor.may_change(expression.span)) {
      ExpressionEditor(editor, expression).edit();
    }
  }
  for (size_t statement = 0; statement < editor.code.statements.size(); ++statement) {
    exchange_names(editor, statement);
    enclose_parameters(editor, statement);
  }
}

}  // namespace tutor
