// What the makers of edits share.
#pragma once

#include <map>

#include "tutor/analysis/edits/edits.hpp"
#include "tutor/base/text.hpp"

namespace tutor {

// White space to a compiler. edit_text starts a new line there.
constexpr const char* line_break = "\v";

constexpr const char* rounds_down =
    "has a division that rounds down, and so loses what is left over";

// A name, or a little more, that could stand in an expression: `size.x`, `get_local_size(0)`.
struct Term {
  std::string text, type;
  Sort sort = Sort::integer;
  double cost = 0;  // Below 0 for a variable that nothing uses.
};

class Editor {
 public:
  using Remedy = Edit::Remedy;

  Editor(const Code& source, const EditRequest& wanted);

  bool may_change(Span span) const;
  // Whether the text names the size of a work-group, by its own name or its place in a launch.
  bool names_local_size(const std::string& text) const;
  // Those that can be used at this token, the likeliest first.
  const std::vector<Term>& terms_at(size_t token);
  std::vector<Term> integers_at(size_t token);

  Replacement instead_of(Span span, const std::string& text) const;
  Replacement before(size_t token, const std::string& text) const;
  Replacement after(size_t token, const std::string& text) const;

  // `fault` is the end of a sentence that starts with what the expression is: "is off by one".
  void replace(const Expression& in, Span span, const std::string& text, double cost,
               const std::string& fault, Remedy remedy = Remedy::any);
  void add(size_t statement, std::vector<Replacement> parts, double cost,
           const std::string& mistake, Remedy remedy = Remedy::any);
  // "The index into `tile`", "The first value of `sum`".
  std::string subject_of(const Expression& expression) const;

  const Code& code;
  const EditRequest& request;
  std::vector<Edit> edits;

 private:
  bool leaves_unused(Span span, const std::string& text) const;

  std::set<std::string> local_sizes_;
  std::map<size_t, std::vector<Term>> terms_;
  std::map<const Variable*, Span>
      reads_;  // From the first to the last, for the student's variables.
};

inline std::string as_code(const std::string& text) {
  return cat("`", text, "`");
}

// The same for the other axis: `src_y * height` for `src_x * width`. Unchanged if it has none.
std::string twin_of(const std::string& text);

// For a loop's condition in which `expression` has to grow or to shrink. Else "is off by one".
std::string off_by_one(const Code& code, const Expression& expression, bool must_grow);

// Each adds its edits to the editor's.
void change_words(Editor& editor);
void change_expressions(Editor& editor);
void change_formulas(Editor& editor);
void change_statements(Editor& editor);
void add_guards(Editor& editor);
void convert_arguments(Editor& editor);
void mend_syntax(Editor& editor);
// It also raises the cost of the edits so far that would change what the solution has too.
void borrow_expressions(Editor& editor);

}  // namespace tutor
