#include "tutor/analysis/source/origin.hpp"

#include <algorithm>

#include "tutor/analysis/source/own_lines.hpp"
#include "tutor/analysis/source/static_slice.hpp"

namespace tutor {
namespace {

// The last return before that line in its function, or else the line itself.
int return_before(const Code& code, int line) {
  int found = line;
  for (size_t i = 0; i < code.statements.size(); ++i) {
    const Statement& statement = code.statements[i];
    const size_t function = code.enclosing(i, Statement::Kind::function);
    if (code.at(statement.all.first) == "return" && function != absent &&
        code.line_of(statement) < line &&
        code.lines_of(code.statements[function].all).count(line) > 0) {
      found = code.line_of(statement);
    }
  }
  return found;
}

// The simulator has seen these happen there.
bool names_its_line(Cause cause) {
  return cause == Cause::overflow || cause == Cause::not_a_number || is_wrong_look_back(cause) ||
         is_read_before_write(cause);
}

// The student's first line that holds this text, or that stands where a given line held it.
int own_line_about(const std::string& text, const SourceFile& file, const SourceFile& skeleton) {
  for (const Hunk& hunk :
       text.empty() ? std::vector<Hunk>() : differences_from(skeleton.text, file.text)) {
    const std::vector<std::string> lines = split(file.text, '\n');
    for (int line = hunk.first; line < hunk.end; ++line) {
      if (contains(lines[line - 1], text)) {
        return line;
      }
    }
    if (hunk.first < hunk.end && contains(join(hunk.given, "\n"), text)) {
      return hunk.first;
    }
  }
  return 0;
}

}  // namespace

void move_to_own_line(Finding& finding, const Sources& sources, const Sources& skeleton) {
  const bool is_in_host = finding.where.file == sources.host.name;
  const auto file = is_in_host ? &Sources::host : &Sources::kernel;
  const auto other = is_in_host ? &Sources::kernel : &Sources::host;
  if (finding.where.file != (sources.*file).name || !is_error(finding.kind)) {
    return;
  }
  const Code code((sources.*file).text);
  const std::set<int> own = own_lines((skeleton.*file).text, code.source);
  const Location shown = finding.where;
  int line = shown.line;
  if ((finding.kind == Kind::wrong_output && !is_in_host && !names_its_line(finding.cause)) ||
      finding.cause == Cause::wrong_argument || finding.cause == Cause::source_too_short) {
    line = computing_line(code, line);
  } else if (finding.kind == Kind::barrier_divergence) {
    line = return_before(code, line);
  } else if (finding.origin.file == shown.file && own.count(line) == 0) {
    line = finding.origin.line;
  }
  const bool is_unbuilt = finding.kind <= Kind::kernel_build_error;
  const std::string name = is_unbuilt ? between(finding.message, "'", "'") : "";
  if (line != 0 && own.count(line) == 0) {
    // A compiler has not seen the lines below, and a missing release has no line.
    const std::set<int> suspects = {own.begin(), finding.kind == Kind::leak ? own.begin()
                                                 : is_unbuilt               ? own.lower_bound(line)
                                                                            : own.end()};
    const int named = name.size() > 2 ? own_line_about(name, sources.*file, skeleton.*file) : 0;
    line = named != 0 && named <= line ? named : nearest_in_slice(code, line, suspects);
  }
  finding.where.line = line;
  const int named_elsewhere =
      name.size() > 2 ? own_line_about(name, sources.*other, skeleton.*other) : 0;
  if (line == 0 &&
      (named_elsewhere != 0 || differences_from((skeleton.*file).text, code.source).empty())) {
    finding.where = {(sources.*other).name, named_elsewhere};
  }
  if (shown.line != 0 && shown.line != line && finding.kind != Kind::wrong_output) {
    finding.message = cat("The trouble shows", in_line(shown, finding.where),
                          own.count(shown.line) == 0 ? ", which is given and right" : "",
                          ". There: ", finding.message);
  }
}

}  // namespace tutor
