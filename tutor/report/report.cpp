#include "tutor/report/report.hpp"

#include <algorithm>

#include "tutor/base/text.hpp"

namespace tutor {

std::string in_line(const Location& other, const Location& finding) {
  return other.line == 0
             ? ""
             : cat(" in line ", other.line, other.file == finding.file ? "" : " of " + other.file);
}

std::string cause_name(const Finding& finding) {
  return finding.cause <= Cause::known_mistake ? finding.mistake : to_string(finding.cause);
}

std::string pattern_name(const Finding& finding) {
  return finding.pattern == Cause::unknown ? "" : to_string(finding.pattern);
}

bool ExerciseReport::has(Kind kind) const {
  return std::any_of(findings.begin(), findings.end(),
                     [&](const Finding& finding) { return finding.kind == kind; });
}

bool ExerciseReport::has(Cause cause) const {
  return std::any_of(findings.begin(), findings.end(),
                     [&](const Finding& finding) { return finding.cause == cause; });
}

bool ExerciseReport::all_stages_passed() const {
  return std::all_of(stages.begin(), stages.end(),
                     [](const StageResult& stage) { return stage.passed; });
}

bool ExerciseReport::is_right() const {
  const auto is_fault = [](const Finding& finding) { return finding.kind < Kind::inefficient; };
  return (status == Status::passed || status == Status::failed) &&
         std::none_of(findings.begin(), findings.end(), is_fault);
}

std::string verdict(const ExerciseReport& report) {
  const bool unchecked = report.status == Status::passed && !report.memory_checked;
  return unchecked ? "passed, memory not checked" : replace_all(to_string(report.status), "_", " ");
}

std::string judged_kernels(const ExerciseReport& report) {
  if (report.targets.empty()) {
    return "";
  }
  // Judging stops at the first kernel that fails.
  return report.targets.size() > 1 && report.status == Status::passed ? "both kernels"
         : report.targets.back() == Target::gpu                       ? "the GPU kernel"
                                                                      : "the CPU kernel";
}

std::string label(const Finding& finding) {
  return finding.cause == Cause::open_todo ? "to do" : is_error(finding.kind) ? "error" : "warning";
}

std::string place(const Finding& finding) {
  return cat(finding.path.empty() ? finding.where.file : finding.path,
             finding.where.line > 0 ? cat(":", finding.where.line) : "");
}

}  // namespace tutor
