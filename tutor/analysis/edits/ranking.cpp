#include "tutor/analysis/edits/ranking.hpp"

#include <algorithm>

#include "tutor/analysis/source/own_lines.hpp"
#include "tutor/analysis/source/static_slice.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

bool has_any(const std::set<int>& lines, const std::set<int>& among) {
  return std::any_of(lines.begin(), lines.end(), [&](int line) { return among.count(line) > 0; });
}

// A declaration leaves no trace in a run, so it goes by its function.
bool has_run(const Code& code, size_t position, const std::set<int>& lines_run) {
  const Statement& statement = code.statements[position];
  const size_t function = code.enclosing(position, Statement::Kind::function);
  if (statement.kind == Statement::Kind::function) {
    return has_any(code.lines_of(statement.all), lines_run);
  }
  const bool is_jump = statement.kind == Statement::Kind::simple &&
                       (statement.all.size() == 2 || code.at(statement.all.first) == "case");
  if (function == absent || is_jump || statement.kind == Statement::Kind::declaration ||
      statement.kind == Statement::Kind::block) {
    return function == absent || has_run(code, statement.parent, lines_run);
  }
  return has_any(code.lines_of(statement.head), lines_run);
}

// What finds a device, reads files or checks a status is no size, argument or offset.
bool is_routine(const Code& code, const Statement& statement) {
  const std::string text = code.text_of(statement.head);
  for (const char* part :
       {"\"", "clGet", "clRelease", "clCreateContext", "clCreateCommandQueue", "Program",
        "platform", "devices", "CL_SUCCESS", "options", "argv", "main("}) {
    if (contains(text, part)) {
      return true;
    }
  }
  return false;
}

// The calls that say what a kernel works on, and the statements that may lead to one.
std::set<int> lines_that_set_up_kernels(const Code& code) {
  std::set<int> lines;
  for (const Token& token : code.tokens) {
    for (const char* start : {"clCreateBuffer", "clCreateSub", "clCreateImage", "clCreateSampler",
                              "clSetKernelArg", "clEnqueue"}) {
      if (starts_with(token.text, start)) {
        lines.insert(token.line);
      }
    }
  }
  for (const Statement& statement : code.statements) {
    if (statement.kind == Statement::Kind::simple && !is_routine(code, statement)) {
      lines.insert(code.line_of(statement));
    }
  }
  return lines;
}

double cost_of_remedy(Edit::Remedy remedy, const Suspect& suspect) {
  const Kind kind = suspect.symptom.kind;
  switch (remedy) {
    case Edit::Remedy::barrier:
      return kind == Kind::data_race || kind == Kind::barrier_divergence ? -3 : 3;
    case Edit::Remedy::guard:
      return kind == Kind::out_of_bounds || kind == Kind::crash ? -2
             : kind == Kind::data_race                          ? -1
                                                                : 0.5;
    case Edit::Remedy::overflow:
      return suspect.fails_when_small ? 0 : -2;
    default:
      return 0;
  }
}

}  // namespace

std::set<int> lines_to_suspect(const Code& code, const Suspect& suspect) {
  const std::set<int> own = own_lines(suspect.skeleton, code.source);
  const std::map<size_t, int> set_up = suspect.is_host
                                           ? static_slice(code, lines_that_set_up_kernels(code))
                                           : std::map<size_t, int>();
  std::set<int> lines;
  for (size_t i = 0; i < code.statements.size(); ++i) {
    const Statement& statement = code.statements[i];
    const bool counts = suspect.is_host ? !is_routine(code, statement) && set_up.count(i) > 0
                                        : suspect.kernel_lines_run.empty() ||
                                              has_run(code, i, suspect.kernel_lines_run);
    for (const int line : code.lines_of(statement.head)) {
      if (counts && own.count(line) > 0) {
        lines.insert(line);
      }
    }
  }
  return lines;
}

std::vector<Edit> ranked_edits(const Suspect& suspect) {
  constexpr size_t most_lines = 150;
  const Finding& symptom = suspect.symptom;
  const bool shows_here = symptom.where.file == suspect.file.name;
  const bool is_unbuilt = symptom.kind <= Kind::kernel_build_error;
  const Code code(suspect.file.text);
  EditRequest request = {suspect.is_host, lines_to_suspect(code, suspect), suspect.skeleton};
  request.solution = suspect.solution;
  if (is_unbuilt && !shows_here) {
    request.lines.clear();
  } else if (is_unbuilt) {
    request.lines = own_lines(suspect.skeleton, code.source);
    request.error_line = std::max(symptom.where.line, 1);
    for (const Token& token :
         code.tokens) {  // A compiler may miss its partner only at the file's end.
      request.error_line = token.partner == absent && (token.text == "(" || token.text == "[")
                               ? token.line
                               : request.error_line;
    }
  }
  while (request.lines.size() > most_lines && !is_unbuilt) {
    const int first = *request.lines.begin();
    const int last = *request.lines.rbegin();
    request.lines.erase(symptom.where.line - first > last - symptom.where.line ? first : last);
  }

  std::vector<Edit> edits = possible_edits(code, request);
  const std::map<size_t, int> slice = static_slice(code, {shows_here ? symptom.where.line : 0});
  // A wrong value shows far from its cause, and a fault near it.
  const double cost_of_step = symptom.kind < Kind::crash ? 0.4 : 0.05;
  const std::set<int>& passed = suspect.kernel_lines_passed;
  // A slice does not follow a value from one kernel to the next.
  std::set<size_t> sliced_functions;
  for (const auto& [statement, distance] : slice) {
    sliced_functions.insert(code.enclosing(statement, Statement::Kind::function));
  }
  for (Edit& edit : edits) {
    const auto step = slice.find(edit.statement);
    edit.cost += cost_of_remedy(edit.remedy, suspect);
    edit.cost +=
        edit.statement == absent || edit.remedy == Edit::Remedy::barrier ||
                (step == slice.end() && sliced_functions.count(code.enclosing(
                                            edit.statement, Statement::Kind::function)) == 0)
            ? 0.3
        : step != slice.end() ? cost_of_step * std::min(step->second, 3)
                              : 3 * cost_of_step + 1;
    edit.cost -= !suspect.is_host && !passed.empty() && passed.count(edit.line) == 0 &&
                         suspect.kernel_lines_run.count(edit.line) > 0
                     ? 1
                     : 0;
    edit.cost += shows_here ? 0 : suspect.is_host ? 0.5 + 0.3 * edit.cost : 2.5;
  }
  if (suspect.is_host) {  // Its variants are compiled as one, which a stray bracket would spoil.
    const auto is_unbalanced = [&](const Edit& edit) {
      return is_unbuilt && !has_matching_brackets(tokenise(edited(code.source, edit)));
    };
    edits.erase(std::remove_if(edits.begin(), edits.end(), is_unbalanced), edits.end());
  }
  std::stable_sort(edits.begin(), edits.end(),
                   [](const Edit& a, const Edit& b) { return a.cost < b.cost; });
  return edits;
}

bool names_group_size(const Code& kernel) {
  return std::any_of(
      kernel.expressions.begin(), kernel.expressions.end(), [&](const Expression& operand) {
        const Variable* macro = kernel.variable_at(operand.span.first);
        const bool is_macro =
            macro != nullptr && kernel.statements[macro->statement].kind == Statement::Kind::macro;
        const std::string& value =
            kernel.at(is_macro ? macro->scope.first + 1 : operand.span.first);
        const Statement& statement = kernel.statements[operand.statement];
        const bool only_defines = statement.kind == Statement::Kind::macro ||
                                  contains(kernel.text_of(statement.head), "local ");
        return operand.parts.empty() && !only_defines && (value == "256" || value == "128");
      });
}

}  // namespace tutor
