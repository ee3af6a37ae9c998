#include "tutor/analysis/program/findings.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

// The checks of an exercise's two kernels give the same warnings about what they share.
Findings without_repeats(const Findings& findings) {
  std::set<std::tuple<std::string, int, std::string>> seen;
  Findings distinct;
  for (const Finding& finding : findings) {
    if (seen.emplace(finding.where.file, finding.where.line, finding.message).second) {
      distinct.push_back(finding);
    }
  }
  return distinct;
}

}  // namespace

bool has_errors(const Findings& findings) {
  return std::any_of(findings.begin(), findings.end(),
                     [](const Finding& finding) { return is_error(finding.kind); });
}

void put_in_order(Findings& findings) {
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding& a, const Finding& b) { return a.kind < b.kind; });
}

void finish(Findings& findings, const Sources& sources) {
  put_in_order(findings);
  findings = without_repeats(findings);
  for (Finding& finding : findings) {
    if (const SourceFile* file = sources.find(finding.where.file)) {
      finding.path = printable(file->shown_name());
      finding.source_line = printable(excerpt(line_text(file->text, finding.where.line)));
      if (file->path.empty() && finding.cause == Cause::open_todo) {
        finding.details.push_back(cat("No ", file->name, " was found, so this is the skeleton's."));
      }
    }
    finding.message = printable(finding.message.substr(0, 2000));
    finding.log = printable(finding.log);
    std::transform(finding.details.begin(), finding.details.end(), finding.details.begin(),
                   printable);
  }
}

Finding memory_not_checked(const Sources& sources, const SkipReason& skip_reason) {
  Finding finding = {Kind::not_checked,
                     Cause::memory_not_checked,
                     {sources.kernel.name, 0},
                     "Memory accesses and races were not checked. " + skip_reason.text};
  if (skip_reason.is_own) {
    finding.cause = Cause::check_prevented;
    finding.where =
        skip_reason.where.file.empty() ? Location{sources.host.name, 0} : skip_reason.where;
    finding.message = "THE PROGRAM ITSELF KEEPS MEMORY ACCESSES AND RACES FROM BEING CHECKED. " +
                      skip_reason.text;
    finding.details = {"That may hide a mistake, and it earns no marks for those checks."};
  }
  return finding;
}

Finding unknown_call(const Sources& sources, const std::string& function) {
  return {Kind::not_checked,
          Cause::unknown_call,
          {sources.host.name, 0},
          cat("Leaks and the order of commands were not checked: the program uses ", function,
              ", which the checker does not know.")};
}

}  // namespace tutor
