// The small edits that could mend a source file, each with words for the mistake that it undoes.
#pragma once

#include "tutor/analysis/source/code.hpp"

namespace tutor {

struct Replacement {
  size_t begin = 0, end = 0;
  std::string text;
};

struct Edit {
  // What it is good for, if that is less than anything. A borrowed one comes from the solution.
  enum class Remedy { any, barrier, guard, overflow, syntax, borrowed };

  std::vector<Replacement> parts;  // In order, and apart.
  // Edits are tried from the cheapest up. One more stands for half as likely.
  double cost = 0;
  std::string mistake;  // "This loop stops one iteration early."
  Remedy remedy = Remedy::any;
  int line = 0;
  size_t statement = absent;
};

struct EditRequest {
  bool is_host = false;
  std::set<int> lines;   // Those that may change.
  std::string skeleton;  // Its lines may be put back, and may then change too.
  // If not 0, the file does not compile because of this line, and only edits near it are wanted.
  int error_line = 0;
  std::string solution;  // If there is one. No edit's words quote it.
};

// The cheapest first. No two give the same text.
std::vector<Edit> possible_edits(const Code& code, const EditRequest& request);

// Every line keeps its number: a statement that is added stands on a neighbour's line.
std::string edited(std::string source, const Edit& edit);

// The lines that it touches, as they are and as a person would type them afterwards.
struct EditText {
  std::string before, after;
};
EditText edit_text(const std::string& source, const Edit& edit);

}  // namespace tutor
