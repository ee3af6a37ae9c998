#include "tutor/analysis/edits/translation.hpp"

#include <algorithm>
#include <numeric>

#include "tutor/analysis/source/static_slice.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

constexpr size_t opening = absent - 1, closing = absent;

Phrase phrase_from(Span span) {
  Phrase phrase(span.size());
  std::iota(phrase.begin(), phrase.end(), span.first);
  return phrase;
}

// What a variable is declared to be. Null if it is given no value there.
const Expression* definition_of(const Code& code, const Variable& variable) {
  for (const Expression& expression : code.expressions) {
    if (expression.span.first == variable.scope.first && code.at(expression.mark) == "=") {
      const Expression& value = code.part(expression, 1);
      return value.kind == Expression::Kind::cast && variable.sort == Sort::integer
                 ? &code.part(value, 0)
                 : &value;
    }
  }
  return nullptr;
}

std::vector<const Variable*> declared_in(const Code& code, size_t statement) {
  std::vector<const Variable*> declared;
  for (const Variable& variable : code.variables) {
    if (variable.statement == statement) {
      declared.push_back(&variable);
    }
  }
  return declared;
}

bool are_compatible(const Variable& a, const Variable& b) {
  return a.sort == b.sort && (a.sort != Sort::vector || a.type == b.type);
}

}  // namespace

Translator::Translator(const Code& model, const Code& own) : model_(model), own_(own) {
  pair_parameters();
  pair_definitions();
}

void Translator::pair_parameters() {
  std::map<std::string, std::vector<const Variable*>> parameters;
  for (const Code* code : {&model_, &own_}) {
    for (size_t i = 0; i < code->statements.size(); ++i) {
      if (code->statements[i].kind != Statement::Kind::function) {
        continue;
      }
      const std::vector<const Variable*> these = declared_in(*code, i);
      const auto& theirs =
          parameters.try_emplace(name_of_function(*code, code->statements[i]), these).first->second;
      for (size_t k = 0; code == &own_ && these.size() == theirs.size() && k < these.size(); ++k) {
        partners_.emplace(theirs[k], these[k]);
      }
    }
  }
}

// Two variables with one definition are the same, unless they only start alike, as counters do.
void Translator::pair_definitions() {
  std::vector<std::pair<const Variable*, const Expression*>> ours;
  for (const Variable& variable : own_.variables) {
    const Expression* value = definition_of(own_, variable);
    if (value != nullptr && value->kind != Expression::Kind::number) {
      ours.emplace_back(&variable, value);
    }
  }
  for (const Variable& theirs : model_.variables) {
    const Expression* value = definition_of(model_, theirs);
    for (const auto& [variable, own_value] : value != nullptr ? ours : decltype(ours)()) {
      if (without_spaces(text_of(phrase_from(value->span), own_value->span.first, {})) ==
          without_spaces(own_.text_of(*own_value))) {
        partners_.emplace(&theirs, variable);
      }
    }
  }
}

std::vector<Phrase> Translator::phrases_of(Span span) const {
  constexpr size_t deepest = 3;
  constexpr size_t longest = 48;
  std::vector<Phrase> phrases = {phrase_from(span)};
  while (phrases.size() < deepest) {
    Phrase longer;
    for (const size_t token : phrases.back()) {
      const Variable* variable = model_.variable_at(token);
      const bool is_lacking =
          variable != nullptr && partners_.count(variable) == 0 &&
          model_.at(model_.statements[variable->statement].all.first) == "const";
      const Expression* value = is_lacking ? definition_of(model_, *variable) : nullptr;
      const bool is_compound =
          value != nullptr && value->mark != absent && value->kind <= Expression::Kind::cast;
      Phrase words = value != nullptr ? phrase_from(value->span) : Phrase{token};
      if (is_compound) {
        words.insert(words.begin(), opening);
        words.push_back(closing);
      }
      append(longer, words);
    }
    if (longer == phrases.back() || longer.size() > longest) {
      break;
    }
    phrases.push_back(std::move(longer));
  }
  return phrases;
}

std::string Translator::word_for(size_t token, size_t at) const {
  if (token >= opening) {
    return token == opening ? "(" : ")";
  }
  const Variable* theirs = model_.variable_at(token);
  if (theirs == nullptr) {
    return model_.at(token);
  }
  const auto [first, last] = partners_.equal_range(theirs);
  const auto partner =
      std::find_if(first, last, [&](const auto& pair) { return pair.second->scope.holds(at); });
  const bool has_namesake =
      std::any_of(own_.variables.begin(), own_.variables.end(), [&](const Variable& any) {
        return any.scope.holds(at) && any.name == theirs->name && any.sort == theirs->sort;
      });
  return partner != last ? partner->second->name : has_namesake ? theirs->name : "";
}

std::string Translator::text_of(const Phrase& phrase, size_t at, const Guesses& guesses) const {
  std::string text;
  for (const size_t token : phrase) {
    const auto guess = guesses.find(model_.variable_at(token));
    const bool is_spaced =
        !text.empty() && text.back() != '(' && text.back() != '[' && token != closing &&
        (token == opening || model_.tokens[token].begin > model_.tokens[token - 1].end);
    text += cat(is_spaced ? " " : "", guess != guesses.end() ? guess->second : word_for(token, at));
  }
  return text;
}

std::vector<Translation> Translator::translate(const Phrase& phrase,
                                               const Expression& in_place_of) const {
  constexpr size_t most_tries = 24;
  const size_t at = in_place_of.span.first;
  std::vector<const Variable*> unknown;
  std::set<std::string> taken;
  for (const size_t token : phrase) {
    const Variable* variable = model_.variable_at(token);
    if (!word_for(token, at).empty()) {
      taken.insert(word_for(token, at));
    } else if (std::count(unknown.begin(), unknown.end(), variable) == 0) {
      unknown.push_back(variable);
    }
  }
  const Span head = own_.statements[in_place_of.statement].head;
  std::map<std::string, std::pair<const Variable*, double>> choices;
  for (size_t token = head.first; token < head.end; ++token) {
    const Variable* variable = own_.variable_at(token);
    if (variable != nullptr && variable->scope.first != token && taken.count(variable->name) == 0) {
      auto& [choice, doubt] = choices.try_emplace(variable->name, variable, 1.0).first->second;
      doubt = in_place_of.span.holds(token) ? 0.3 : doubt;
    }
  }

  std::vector<std::pair<Guesses, double>> tries = {{}};
  for (const Variable* theirs : unknown) {
    std::vector<std::pair<Guesses, double>> longer;
    for (const auto& [guesses, doubt] : tries) {
      for (const auto& [name, choice] : choices) {
        const bool is_free =
            std::none_of(guesses.begin(), guesses.end(),
                         [&name = name](const auto& guess) { return guess.second == name; });
        if (is_free && are_compatible(*theirs, *choice.first) && longer.size() < most_tries) {
          longer.emplace_back(guesses, doubt + choice.second).first[theirs] = name;
        }
      }
    }
    tries = std::move(longer);
  }
  std::vector<Translation> translations;
  translations.reserve(tries.size());
  for (const auto& [guesses, doubt] : tries) {
    translations.push_back({text_of(phrase, at, guesses), doubt});
  }
  return translations;
}

}  // namespace tutor
