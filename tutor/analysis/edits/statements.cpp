// Edits that add a statement, drop one or move one.
#include <algorithm>

#include "tutor/analysis/edits/editor.hpp"

namespace tutor {
namespace {

class StatementEditor {
 public:
  StatementEditor(Editor& editor, size_t position)
      : editor_(editor),
        code_(editor.code),
        position_(position),
        own_(code_.statements[position]),
        text_(code_.text_of(own_.all)) {}

  void edit() {
    if (own_.kind == Kind::declaration) {
      initialise();
      unshadow();
      change_address_space();
    }
    if (own_.kind == Kind::simple) {
      editor_.add(position_, {editor_.instead_of(own_.all, in_block() ? "" : "{}")}, 2.8,
                  "This statement does not belong.");
      mend_call_or_update();
      keep_old_value();
      cover_local_array();
    }
    if (own_.kind == Kind::branch && !contains(text_, "else")) {
      editor_.add(position_, {editor_.instead_of(own_.head, "")}, is_barrier(text_) ? 2 : 3.2,
                  "What this condition guards must happen in any case.",
                  is_barrier(text_) ? Remedy::barrier : Remedy::any);
      editor_.add(position_, {editor_.instead_of(own_.all, "")}, 3.5, "This `if` does not belong.");
    }
    if ((own_.kind == Kind::branch || own_.kind == Kind::loop) && code_.at(own_.head.end) == ";") {
      editor_.add(position_, {editor_.instead_of({own_.head.end, own_.head.end + 1}, "")}, 0.5,
                  "This statement has an empty body, so what follows is not a part of it.");
    }
    if ((starts_with(text_, "case ") || starts_with(text_, "default")) &&
        code_.at(own_.all.first - 1) == ";") {
      editor_.add(position_, {editor_.before(own_.all.first, cat("break;", line_break))}, 1,
                  "The case before this one runs on into it.");
    }
    if (own_.kind == Kind::branch && code_.at(own_.all.first - 1) == "else") {
      editor_.add(position_, {editor_.instead_of({own_.all.first - 1, own_.all.first + 1}, "if")},
                  2, "The `else` skips this test, which must be made in any case.");
    }
    if (in_block()) {
      move();
      add_barriers();
    }
  }

 private:
  using Kind = Statement::Kind;
  using Remedy = Edit::Remedy;

  static bool is_barrier(const std::string& text) { return contains(text, "barrier("); }

  bool in_block() const {
    return own_.parent != absent && (code_.statements[own_.parent].kind == Kind::block ||
                                     code_.statements[own_.parent].kind == Kind::function);
  }

  // In the same block. Null if there is none.
  const Statement* neighbour(const Statement& of, bool is_next) const {
    const auto found =
        std::find_if(code_.statements.begin(), code_.statements.end(), [&](const Statement& other) {
          return other.parent == of.parent &&
                 (is_next ? other.all.first == of.all.end : other.all.end == of.all.first);
        });
    return found != code_.statements.end() ? &*found : nullptr;
  }

  // The loop or the branch whose braces it stands in. Null if there is none.
  const Statement* controller() const {
    const size_t outer = code_.statements[own_.parent].parent;
    const bool is_control = outer != absent && (code_.statements[outer].kind == Kind::loop ||
                                                code_.statements[outer].kind == Kind::branch);
    return is_control ? &code_.statements[outer] : nullptr;
  }

  void initialise() {
    for (const Variable& variable : code_.variables) {
      size_t end = variable.scope.first + 1;
      while (code_.at(end) == "[") {
        end = code_.next(end);
      }
      if (variable.statement == position_ && (code_.at(end) == ";" || code_.at(end) == ",") &&
          !contains(text_, "local ")) {
        editor_.add(position_,
                    {editor_.after(end - 1, variable.sort <= Sort::vector ? " = 0" : " = {0}")},
                    1.5, cat(as_code(variable.name), " is used before it has a value."));
      }
    }
  }

  void unshadow() {
    for (const Variable& inner : code_.variables) {
      const bool hides =
          inner.statement == position_ &&
          std::any_of(code_.variables.begin(), code_.variables.end(), [&](const Variable& outer) {
            return outer.name == inner.name && outer.statement != position_ &&
                   outer.scope.holds(own_.all.first);
          });
      if (hides) {
        editor_.add(position_,
                    {editor_.instead_of({own_.all.first, inner.scope.first + 1}, inner.name)}, 0.5,
                    cat("This declares a second ", as_code(inner.name),
                        ", and leaves the first as it was."));
      }
    }
  }

  void change_address_space() {
    const size_t first = own_.all.first;
    if (code_.at(first) == "__local" || code_.at(first) == "local") {
      editor_.add(position_, {editor_.instead_of({first, first + 2}, code_.at(first + 1))},
                  contains(text_, "[") ? 6 : 2,
                  "This is in local memory, which a whole work-group shares, and each work-item "
                  "needs its own.",
                  Remedy::barrier);
    } else if (!editor_.request.is_host && contains(text_, "[") && !contains(text_, "=")) {
      editor_.add(
          position_, {editor_.before(first, "__local ")}, 1.5,
          "This is private, so each work-item has its own, and a work-group must share one.");
    }
  }

  // The assignments that follow go by the value that this one overwrites.
  void keep_old_value() {
    const Variable* variable = code_.variable_at(own_.all.first);
    if (variable == nullptr || variable->sort > Sort::vector || !in_block() ||
        !contains(text_, " = ")) {
      return;
    }
    const std::string copy = "old_" + variable->name;
    std::vector<Replacement> parts = {editor_.before(
        own_.all.first,
        cat("const ", variable->type, " ", copy, " = ", variable->name, ";", line_break))};
    for (const Statement* next = neighbour(own_, true);
         next != nullptr && next->kind == Kind::simple && editor_.may_change(next->all);
         next = neighbour(*next, true)) {
      const size_t count = parts.size();
      for (size_t token = next->all.first + 1; token < next->all.end; ++token) {
        if (code_.variable_at(token) == variable) {
          parts.push_back(editor_.instead_of({token, token + 1}, copy));
        }
      }
      if (parts.size() == count) {
        return;
      }
      editor_.add(
          position_, parts, 2,
          cat("This overwrites ", as_code(variable->name), ", whose old value is still needed."));
    }
  }

  // `bins[item] = 0;` goes into a loop over the whole array, a group's size at a time.
  void cover_local_array() {
    const size_t first = own_.all.first;
    const Variable* array = code_.variable_at(first);
    if (array == nullptr || code_.at(first + 1) != "[" || code_.at(array->scope.first + 1) != "[" ||
        !contains(code_.text_of(code_.statements[array->statement].head), "local ")) {
      return;
    }
    const auto inside = [&](size_t bracket) { return Span{bracket + 1, code_.next(bracket) - 1}; };
    const std::string index = code_.text_of(inside(first + 1));
    const std::string length = code_.text_of(inside(array->scope.first + 1));
    if (const size_t mark = code_.next(first + 1);
        code_.at(mark) == "=" && code_.at(mark + 2) == ";") {
      editor_.add(position_,
                  {editor_.instead_of({first, mark}, cat("for (int place = ", index, "; place < ",
                                                         length, "; place += get_local_size(0)) ",
                                                         array->name, "[place]"))},
                  2.5,
                  cat("Each work-item sets one place of ", as_code(array->name),
                      ", which has more places than a work-group has work-items."));
    }
  }

  void mend_call_or_update() {
    const auto whole =
        std::find_if(code_.expressions.begin(), code_.expressions.end(),
                     [&](const Expression& any) { return any.statement == position_; });
    if (whole == code_.expressions.end() || whole->parts.empty() || editor_.request.is_host ||
        starts_with(text_, "return")) {
      return;
    }
    const std::string& mark = code_.at(whole->mark);
    const Expression& first = code_.part(*whole, 0);
    if ((mark == "+=" || mark == "++") && first.kind == Expression::Kind::index) {
      const std::string place = code_.text_of(first);
      editor_.add(position_,
                  {editor_.instead_of(
                      whole->span, mark == "++" ? cat("atomic_inc(&", place, ")")
                                                : cat("atomic_add(&", place, ", ",
                                                      code_.text_of(code_.part(*whole, 1)), ")"))},
                  3.5, "Several work-items update this place at once, so updates are lost.",
                  Remedy::barrier);
    }
    if (whole->kind != Expression::Kind::call || is_barrier(text_) || starts_with(text_, "atom") ||
        starts_with(text_, "vstore") || starts_with(text_, "write_")) {
      return;
    }
    const bool returns_value = !contains(code_.source, cat("void ", code_.text_of(first), "("));
    for (const Term& term : editor_.terms_at(own_.all.first)) {
      for (const char* assignment : {" = ", " += "}) {
        if (returns_value && term.sort <= Sort::vector && !term.type.empty()) {
          editor_.add(position_, {editor_.before(own_.all.first, term.text + assignment)},
                      contains(text_, term.text) ? 1 : 3.5 + term.cost,
                      cat("The result of ", as_code(code_.text_of(first)), " is thrown away."));
        }
      }
    }
  }

  void move() {
    const Statement* next = neighbour(own_, true);
    const Statement* previous = neighbour(own_, false);
    const double cost = is_barrier(text_) ? 2.8 : 3.3;
    const Remedy remedy = is_barrier(text_) ? Remedy::barrier : Remedy::any;
    const auto move_to = [&](const Replacement& place, const std::string& mistake) {
      editor_.add(position_, {editor_.instead_of(own_.all, ""), place}, cost, mistake, remedy);
    };
    const std::string leading = text_ + line_break;
    const std::string trailing = line_break + text_;
    if (own_.kind != Kind::simple && own_.kind != Kind::declaration && own_.all.size() > 30) {
      return;
    }
    if (next != nullptr && (own_.kind != Kind::declaration || next->kind != Kind::declaration)) {
      move_to(editor_.after(next->all.end - 1, trailing), "This statement comes too early.");
    }
    if (previous != nullptr && previous->all.size() > 30) {
      move_to(editor_.before(previous->all.first, leading), "This statement comes too late.");
    }
    if (const Statement* outer = controller()) {
      const std::string mistake = cat("This statement does not belong inside the ",
                                      outer->kind == Kind::loop ? "loop." : "`if`.");
      if (next == nullptr || is_barrier(text_)) {
        move_to(editor_.after(outer->all.end - 1, trailing), mistake);
      }
      if (previous == nullptr || own_.kind == Kind::declaration) {
        move_to(editor_.before(outer->all.first, leading), mistake);
      }
    }
    for (const Statement* other : {previous, next}) {
      if (other == nullptr || (other->kind != Kind::loop && other->kind != Kind::branch)) {
        continue;
      }
      const std::string mistake =
          cat("This statement belongs inside the ", other->kind == Kind::loop ? "loop" : "`if`",
              other == next ? " below it." : " above it.");
      if (code_.at(other->head.end) == "{") {
        move_to(other == next ? editor_.after(other->head.end, trailing)
                              : editor_.before(other->all.end - 1, leading),
                mistake);
      } else if (other == previous) {
        editor_.add(position_,
                    {editor_.after(other->head.end - 1, " {"),
                     editor_.after(own_.all.end - 1, cat(line_break, "}"))},
                    2.5, mistake);
      }
    }
  }

  // Best soon after the write, and outside as many loops as can be.
  void add_barriers() {
    if (editor_.request.is_host || !contains(code_.source, "local ") ||
        starts_with(text_, "barrier")) {
      return;
    }
    const std::string barrier = "barrier(CLK_LOCAL_MEM_FENCE);";
    const Statement* previous = neighbour(own_, false);
    const Statement* next = neighbour(own_, true);
    const double cost = 3.5 + (code_.enclosing(position_, Kind::loop) != absent ? 0.1 : 0);
    if (previous == nullptr || code_.at(previous->all.first) != "barrier") {
      editor_.add(position_, {editor_.before(own_.all.first, barrier + line_break)},
                  cost + (previous == nullptr ? 0.2 : 0),
                  "A barrier is missing before this statement. Without it, some work-items get "
                  "here while others "
                  "have not finished with local memory.",
                  Remedy::barrier);
    }
    if (next == nullptr ||
        (!editor_.may_change(next->head) && code_.at(next->all.first) != "barrier")) {
      const bool ends_loop = next == nullptr && controller() != nullptr &&
                             controller()->kind == Kind::loop &&
                             is_barrier(code_.text_of(controller()->all));
      editor_.add(position_, {editor_.after(own_.all.end - 1, line_break + barrier)},
                  cost - (ends_loop ? 0.5 : 0),
                  ends_loop ? "A barrier is missing at the end of this loop's body. Without it, "
                              "some work-items start "
                              "the next iteration while others still use this one's local memory."
                            : "A barrier is missing after this statement. Without it, some "
                              "work-items go on while "
                              "others have not finished with local memory.",
                  Remedy::barrier);
      editor_.edits.back().line = last_own_line();
    }
  }

  int last_own_line() const {
    return *std::prev(editor_.request.lines.upper_bound(code_.tokens[own_.all.end - 1].line));
  }

  Editor& editor_;
  const Code& code_;
  size_t position_;
  const Statement& own_;
  std::string text_;
};

}  // namespace

void change_statements(Editor& editor) {
  for (size_t i = 0; i < editor.code.statements.size(); ++i) {
    const Statement& statement = editor.code.statements[i];
    if (editor.may_change(statement.head) && statement.kind != Statement::Kind::macro &&
        editor.code.enclosing(i, Statement::Kind::function) != absent) {
      StatementEditor(editor, i).edit();
    }
  }
}

}  // namespace tutor
