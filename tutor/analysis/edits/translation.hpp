// Puts the solution's expressions into a student's names.
#pragma once

#include <map>

#include "tutor/analysis/source/code.hpp"

namespace tutor {

// Tokens of the solution. `absent` and the number below it are a pair of parentheses.
using Phrase = std::vector<size_t>;

struct Translation {
  std::string text;
  double doubt = 0;  // For each name that had to be guessed.
};

class Translator {
 public:
  Translator(const Code& model, const Code& own);

  // The span, and then with the definitions in place of the variables that the student lacks.
  std::vector<Phrase> phrases_of(Span span) const;
  // The word as the student would write it at that token of theirs. Empty if that is not known.
  std::string word_for(size_t token, size_t at) const;
  // Unknown variables become those that the student's statement uses, in every order.
  std::vector<Translation> translate(const Phrase& phrase, const Expression& in_place_of) const;

 private:
  using Guesses = std::map<const Variable*, std::string>;

  void pair_parameters();
  void pair_definitions();
  std::string text_of(const Phrase& phrase, size_t at, const Guesses& guesses) const;

  const Code& model_;
  const Code& own_;
  std::multimap<const Variable*, const Variable*> partners_;
};

}  // namespace tutor
