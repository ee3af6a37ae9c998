// Edits of a host program's kernel arguments. clSetKernelArg copies bytes, and converts nothing.
#include "tutor/analysis/edits/editor.hpp"

namespace tutor {
namespace {

// The variable gets another type, apart from those that are declared with it.
void declare_apart(Editor& editor, const Variable& variable, const std::string& type,
                   const std::string& mistake) {
  const Code& code = editor.code;
  const size_t comma = variable.scope.first - 1;
  size_t end = comma + 1;
  while (end < code.tokens.size() && code.at(end) != "," && code.at(end) != ";") {
    end = code.next(end);
  }
  if (code.at(comma) == "," && code.at(end) == ";" && editor.may_change({comma, end})) {
    editor.add(variable.statement,
               {editor.instead_of({comma, comma + 1}, cat(";", line_break, type))}, 2.5, mistake);
  }
}

}  // namespace

void convert_arguments(Editor& editor) {
  const Code& code = editor.code;
  std::vector<Edit>
      mismatched;  // Where the size that is passed names another type than the variable's.
  for (const Expression& call : code.expressions) {
    if (call.kind != Expression::Kind::call || call.parts.size() != 5 ||
        code.at(call.span.first) != "clSetKernelArg") {
      continue;
    }
    const Span size = code.part(call, 3).span;
    const Span address = code.part(call, 4).span;
    const Variable* variable = code.variable_at(address.first + 1);
    if (code.at(address.first) != "&" || variable == nullptr || variable->sort > Sort::real) {
      continue;
    }
    const std::string mistake = cat(as_code(variable->name),
                                    " has another type than the kernel's parameter, and "
                                    "clSetKernelArg copies its bytes without converting them.");
    for (const char* type : {"cl_int", "cl_float"}) {
      if (ends_with(type, variable->type)) {
        continue;
      }
      declare_apart(editor, *variable, type, mistake);
      const std::string copy = variable->name + "_argument";
      if (!editor.may_change(call.span)) {
        continue;
      }
      const bool is_meant = contains(code.text_of(size), type + 3);
      editor.add(
          call.statement,
          {editor.before(code.statements[call.statement].all.first,
                         cat("const ", type, " ", copy, " = ", variable->name, ";", line_break)),
           editor.instead_of({size.first, address.end}, cat("sizeof(", type, "), &", copy))},
          is_meant ? 1.5 : 2.8, mistake);
      if (is_meant && (mismatched.empty() || mismatched.back().statement != call.statement)) {
        mismatched.push_back(editor.edits.back());
      }
    }
  }
  for (size_t i = 1; i < mismatched.size(); ++i) {
    append(mismatched[0].parts, mismatched[i].parts);
    mismatched[0].cost += 0.2;
    editor.edits.push_back(mismatched[0]);
  }
}

}  // namespace tutor
