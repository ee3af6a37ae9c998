// Edits that put an expression of the solution in place of a like one of the student's.
#include <algorithm>
#include <functional>

#include "tutor/analysis/edits/editor.hpp"
#include "tutor/analysis/edits/translation.hpp"
#include "tutor/analysis/source/static_slice.hpp"

namespace tutor {
namespace {

using Words = std::vector<std::string>;

// Not a link in a chain of operators, nor what is assigned to, called or indexed.
bool stands_alone(const Code& code, const Expression& expression) {
  using Kind = Expression::Kind;
  constexpr size_t longest = 40;
  const Expression* parent =
      expression.parent != absent ? &code.expressions[expression.parent] : nullptr;
  const bool is_api_call = expression.kind == Kind::call &&
                           starts_with(code.at(expression.span.first), "cl") &&
                           code.at(expression.span.first) != "clamp";
  if (expression.span.size() == 0 || expression.span.size() > longest || is_api_call) {
    return false;
  }
  if (parent == nullptr) {
    return expression.role == Expression::Role::loop_step ||
           expression.role == Expression::Role::loop_condition ||
           expression.role == Expression::Role::condition ||
           code.at(expression.span.first - 1) == "return" ||
           code.statements[expression.statement].kind == Statement::Kind::macro;
  }
  if (parent->kind == Kind::binary) {
    return expression.span.size() > 3 &&
           (expression.kind != Kind::binary ||
            precedence_of(code.at(expression.mark)) != precedence_of(code.at(parent->mark)));
  }
  return parent->kind == Kind::conditional || expression.span.first != parent->span.first;
}

// What it is for, such as "tile [" or "sum +=". `word` gives a token's text in the student's names.
std::string purpose_of(const Code& code, const Expression& expression,
                       const std::function<std::string(size_t)>& word) {
  if (expression.parent == absent) {
    return cat(static_cast<int>(expression.role), code.at(expression.span.first - 1));
  }
  const Expression& parent = code.expressions[expression.parent];
  const auto position =
      std::find(parent.parts.begin(), parent.parts.end(), &expression - code.expressions.data()) -
      parent.parts.begin();
  return cat(word(parent.span.first), " ", code.at(parent.mark), position);
}

// From 0 to 1: the share of their words that both have, in whatever order. An empty word of
// `theirs` stands for any of the `variables`.
double likeness(Words ours, const Words& theirs, const std::set<std::string>& variables) {
  const auto is_filler = [](const std::string& word) {
    return word.size() == 1 && contains("(),]", word);
  };
  ours.erase(std::remove_if(ours.begin(), ours.end(), is_filler), ours.end());
  const size_t all =
      ours.size() + theirs.size() - std::count_if(theirs.begin(), theirs.end(), is_filler);
  std::ptrdiff_t shared = 0;
  for (const std::string& word : theirs) {
    if (const auto same = std::find(ours.begin(), ours.end(), word); same != ours.end()) {
      ours.erase(same);
      ++shared;
    }
  }
  shared += std::min(std::count(theirs.begin(), theirs.end(), ""),
                     std::count_if(ours.begin(), ours.end(), [&](const std::string& word) {
                       return variables.count(word) > 0;
                     }));
  return 2.0 * shared / std::max<size_t>(all, 1);
}

// In parentheses if and only if it would come apart in that place.
std::string fitted(const std::string& text, const Code& code, const Expression& place) {
  using Kind = Expression::Kind;
  const Code parsed("return " + text);
  const Expression* inner = parsed.expressions.empty() ? nullptr : parsed.expressions.data();
  while (inner != nullptr && inner->kind == Kind::group) {
    inner = &parsed.part(*inner, 0);
  }
  if (inner == nullptr) {
    return text;
  }
  const Kind around = place.parent != absent ? code.expressions[place.parent].kind : Kind::other;
  const bool is_operand = around == Kind::binary || around == Kind::unary || around == Kind::cast ||
                          (around == Kind::other && starts_with(text, "(") &&
                           code.statements[place.statement].kind == Statement::Kind::macro);
  return is_operand && (inner->kind == Kind::binary || inner->kind == Kind::conditional)
             ? cat("(", parsed.text_of(*inner), ")")
             : parsed.text_of(*inner);
}

class Borrower {
 public:
  explicit Borrower(Editor& editor)
      : editor_(editor),
        code_(editor.code),
        model_(editor.request.solution),
        translator_(model_, code_),
        bare_source_(without_spaces(code_.text_of(Span{0, code_.tokens.size()}))) {
    for (const Expression& expression : model_.expressions) {
      if (stands_alone(model_, expression)) {
        for (Phrase& phrase : translator_.phrases_of(expression.span)) {
          if (std::none_of(phrase.begin(), phrase.end(),
                           [&](size_t token) { return is_foreign(token); })) {
            donors_.push_back({&expression, std::move(phrase)});
          }
        }
      }
    }
  }

  void replace(const Expression& own) {
    constexpr size_t most_donors = 4;
    constexpr double dearest = 5.5;
    std::map<std::string, double> offers;
    double reluctance = 0;
    size_t donors_used = 0;
    for (const auto& [cost, donor] : donors_for(own)) {
      const size_t offered = offers.size();
      for (const auto& [translated, doubt] : translator_.translate(donor->phrase, own)) {
        const std::string text = fitted(translated, code_, own);
        if (without_spaces(text) == without_spaces(fitted(code_.text_of(own), code_, own))) {
          reluctance = std::max(reluctance, doubt == 0 ? 3 : 1.5);
          if (cost + doubt == cost_of_twin && is_whole(own)) {
            agreed_.push_back(editor_.instead_of(own.span, ""));
          }
        }
        // What the student has written elsewhere is not what they lack.
        const bool is_present = text.size() > 4 && contains(bare_source_, without_spaces(text));
        offers.emplace(text, cost + doubt + (is_present ? 2 : 0));
      }
      if (offers.size() > offered && ++donors_used == most_donors) {
        break;
      }
    }
    for (const auto& [text, cost] : offers) {
      if (cost + reluctance < dearest) {
        editor_.replace(own, own.span, text, cost + reluctance, fault_of(own),
                        Edit::Remedy::borrowed);
      }
    }
  }

  // Whether it changes nothing but what is just as in the solution.
  bool undoes_agreement(const Edit& edit) const {
    return std::all_of(edit.parts.begin(), edit.parts.end(), [&](const Replacement& part) {
      return std::any_of(agreed_.begin(), agreed_.end(), [&](const Replacement& same) {
        return part.begin >= same.begin && part.end <= same.end;
      });
    });
  }

 private:
  static constexpr double cost_of_twin = 0.5;  // It has the same words and the same purpose.

  struct Donor {
    const Expression* expression;
    Phrase phrase;
  };

  // No argument, item or operand, of which a program has many that are alike.
  bool is_whole(const Expression& own) const {
    return own.parent == absent ||
           code_.expressions[own.parent].kind == Expression::Kind::assignment ||
           code_.expressions[own.parent].kind == Expression::Kind::index;
  }

  std::string fault_of(const Expression& own) const {
    return is_whole(own) ? "is worked out by a wrong formula"
                         : "has a wrong part: " + as_code(code_.text_of(own));
  }

  // A function that only the solution has.
  bool is_foreign(size_t token) const {
    return model_.at(token + 1) == "(" && !contains(bare_source_, model_.at(token) + "(") &&
           std::any_of(model_.statements.begin(), model_.statements.end(),
                       [&](const Statement& any) {
                         return any.kind == Statement::Kind::function &&
                                name_of_function(model_, any) == model_.at(token);
                       });
  }

  // By their cost. They have much in common with what they replace, so the edit stays small.
  std::multimap<double, const Donor*> donors_for(const Expression& own) const {
    Words ours;
    std::set<std::string> variables;
    for (size_t token = own.span.first; token < own.span.end; ++token) {
      ours.push_back(code_.at(token));
      variables.insert(code_.variable_at(token) != nullptr ? code_.at(token) : "");
    }
    std::map<size_t, std::string> known;
    const auto word = [&](size_t token) {
      const auto [entry, is_new] = known.try_emplace(token);
      return is_new ? entry->second = translator_.word_for(token, own.span.first) : entry->second;
    };
    const std::string purpose =
        purpose_of(code_, own, [&](size_t token) { return code_.at(token); });
    const Sort sort = code_.sort_of(own);
    std::multimap<double, const Donor*> ranked;
    for (const Donor& candidate : donors_) {
      const auto& [donor, phrase] = candidate;
      const bool has_purpose = purpose_of(model_, *donor, word) == purpose;
      const Sort donors_sort = model_.sort_of(*donor);
      const bool may_fit = ours.size() > 1 && phrase.size() > 1 &&
                           donor->kind != Expression::Kind::unary &&
                           (donors_sort == sort || std::max(donors_sort, sort) == Sort::other);
      if (donor->role != own.role || (!has_purpose && !may_fit)) {
        continue;
      }
      Words theirs(phrase.size());
      std::transform(phrase.begin(), phrase.end(), theirs.begin(), word);
      const double alike = likeness(ours, theirs, variables);
      if (alike >= 0.5 || (has_purpose && (alike >= 0.3 || phrase.size() <= 5))) {
        ranked.emplace(has_purpose ? cost_of_twin + 2 * (1 - alike) : 5 - 4 * alike, &candidate);
      }
    }
    return ranked;
  }

  Editor& editor_;
  const Code& code_;
  const Code model_;
  const Translator translator_;
  const std::string bare_source_;
  std::vector<Donor> donors_;
  std::vector<Replacement> agreed_;
};

}  // namespace

void borrow_expressions(Editor& editor) {
  constexpr size_t most_tokens = 5000;  // Each expression is compared with all of the solution's.
  if (editor.request.solution.empty() || editor.code.tokens.size() > most_tokens) {
    return;
  }
  Borrower borrower(editor);
  for (const Expression& expression : editor.code.expressions) {
    if (editor.may_change(expression.span) && stands_alone(editor.code, expression)) {
      borrower.replace(expression);
    }
  }
  for (Edit& edit : editor.edits) {
    edit.cost += borrower.undoes_agreement(edit) ? 1.5 : 0;
  }
}

}  // namespace tutor
