// Follows a value back through copies, conversions and calls.
#include <algorithm>

#include "tutor/analysis/source/static_slice.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

class ValueTracer {
 public:
  explicit ValueTracer(const Code& code) : code_(code), setters_(setters_in(code)) {}

  // The statement from which this one has its value unchanged. Absent if it works it out itself.
  size_t source_of(size_t statement) const {
    const Expression* handed_on = value_handed_on(statement);
    if (handed_on == nullptr) {
      return absent;
    }
    const Expression value = without_conversions(*handed_on);
    if (const size_t function = function_called(value); function != absent) {
      return last_return_of(function);
    }
    const bool is_variable = value.kind == Kind::name || value.kind == Kind::index;
    const Variable* variable = is_variable ? code_.variable_at(value.span.first) : nullptr;
    const size_t setter = last_setter(variable, statement);
    return setter != absent ? setter_within_call(setter, *variable) : absent;
  }

 private:
  using Kind = Expression::Kind;

  Expression without_conversions(const Expression& value) const {
    const bool converts = value.kind == Kind::call && value.parts.size() == 2 &&
                          starts_with(code_.at(value.span.first), "convert_");
    if (converts || value.kind == Kind::cast || value.kind == Kind::group ||
        (value.kind == Kind::unary && code_.at(value.mark) == "&")) {
      return without_conversions(code_.part(value, value.parts.size() - 1));
    }
    if (value.parts.size() == 6 && code_.at(value.span.first) == "clCreateProgramWithSource") {
      return without_conversions(code_.part(value, 4));  // Only its length is ever traced.
    }
    // The first part of a vector, or what is only scaled, rounded or kept in range.
    const auto is_constant = [&](size_t part) {
      return code_.expressions[part].kind == Kind::number;
    };
    const size_t first = value.kind == Kind::call ? 1 : 0;
    const bool is_vector = value.kind == Kind::call && code_.at(value.span.first) == "(";
    const bool adjusts =
        (value.kind == Kind::binary || code_.at(value.span.first) == "clamp") &&
        value.parts.size() > first &&
        std::all_of(value.parts.begin() + first + 1, value.parts.end(), is_constant);
    if ((is_vector || adjusts) && value.parts.size() > first && is_store(value.statement)) {
      return without_conversions(code_.part(value, first));
    }
    return value;
  }

  bool is_store(size_t statement) const {
    return code_.statements[statement].kind == Statement::Kind::simple;
  }

  const Expression* value_handed_on(size_t statement) const {
    for (const Expression& whole : code_.expressions) {
      const std::string& name = code_.at(whole.span.first);
      if (whole.statement != statement) {
        continue;
      }
      if (code_.at(whole.span.first - 1) == "return") {
        return &whole;
      }
      if (whole.parts.size() > 1 && (code_.at(whole.mark) == "=" || starts_with(name, "vstore"))) {
        return &code_.part(whole, 1);
      }
      if (whole.parts.size() > 1 &&
          (starts_with(name, "write_image") || name == "clSetKernelArg")) {
        return &code_.part(whole, whole.parts.size() - 1);
      }
    }
    return nullptr;
  }

  // The last one of that name above the call.
  size_t function_called(const Expression& call) const {
    size_t found = absent;
    for (size_t i = 0; i < call.statement && call.kind == Kind::call; ++i) {
      const Statement& statement = code_.statements[i];
      if (statement.kind == Statement::Kind::function &&
          name_of_function(code_, statement) == code_.at(call.span.first)) {
        found = i;
      }
    }
    return found;
  }

  size_t last_return_of(size_t function) const {
    size_t found = absent;
    for (size_t i = function; i < code_.statements.size() &&
                              code_.statements[function].all.holds(code_.statements[i].all.first);
         ++i) {
      found = code_.at(code_.statements[i].all.first) == "return" ? i : found;
    }
    return found;
  }

  size_t last_setter(const Variable* variable, size_t before) const {
    const auto known = setters_.find(variable);
    if (known == setters_.end()) {
      return absent;
    }
    const auto later = std::lower_bound(known->second.begin(), known->second.end(), before);
    return later != known->second.begin() ? *std::prev(later) : absent;
  }

  // If the statement hands the variable to a function, what sets it there.
  size_t setter_within_call(size_t statement, const Variable& variable) const {
    for (const Expression& call : code_.expressions) {
      const size_t function = call.statement == statement ? function_called(call) : absent;
      size_t position = 1;
      for (const Variable& parameter : code_.variables) {
        if (parameter.statement != function || position >= call.parts.size()) {
          continue;
        }
        if (code_.text_of(without_conversions(code_.part(call, position))) == variable.name) {
          return std::min(last_setter(&parameter, statement), statement);
        }
        ++position;
      }
    }
    return statement;
  }

  const Code& code_;
  Setters setters_;
};

}  // namespace

int computing_line(const Code& code, int line) {
  size_t position = absent;
  for (size_t i = 0; i < code.statements.size(); ++i) {
    position = code.lines_of(code.statements[i].head).count(line) > 0 ? i : position;
  }
  const ValueTracer tracer(code);
  // Each step leads upwards, unless a function calls itself.
  for (size_t source = tracer.source_of(position); source < position;
       source = tracer.source_of(position)) {
    position = source;
    line = code.line_of(code.statements[position]);
  }
  return line;
}

}  // namespace tutor
