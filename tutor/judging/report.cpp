#include "tutor/judging/report.hpp"

#include <algorithm>
#include <array>

#include "tutor/base/text.hpp"

namespace tutor {

std::string to_string(Kind kind) {
  static constexpr std::array names = {"compile_error",
                                       "kernel_build_error",
                                       "api_error",
                                       "image_misuse",
                                       "memory_flags",
                                       "barrier_divergence",
                                       "out_of_bounds",
                                       "data_race",
                                       "crash",
                                       "timeout",
                                       "unfinished_read",
                                       "no_kernel",
                                       "unwritten_output",
                                       "wrong_output",
                                       "technique_missing",
                                       "leak",
                                       "too_slow",
                                       "unchecked_error",
                                       "not_portable",
                                       "not_checked"};
  static_assert(names.size() == static_cast<size_t>(Kind::not_checked) + 1);
  return names.at(static_cast<size_t>(kind));
}

std::string to_string(Status status) {
  static constexpr std::array names = {"passed", "failed", "not_started", "skipped"};
  return names.at(static_cast<size_t>(status));
}

bool ExerciseReport::has(Kind kind) const {
  return std::any_of(findings.begin(), findings.end(),
                     [&](const Finding& finding) { return finding.kind == kind; });
}

bool ExerciseReport::is_right() const {
  const auto is_fault = [](const Finding& finding) {
    return is_error(finding.kind) && finding.kind != Kind::too_slow;
  };
  return (status == Status::passed || status == Status::failed) &&
         std::none_of(findings.begin(), findings.end(), is_fault);
}

std::string verdict(const ExerciseReport& report) {
  const bool unchecked = report.status == Status::passed && !report.memory_checked;
  return unchecked ? "passed, memory not checked" : replace_all(to_string(report.status), "_", " ");
}

std::string label(const Finding& finding) {
  return finding.cause == open_todo ? "to do" : is_error(finding.kind) ? "error" : "warning";
}

std::string place(const Finding& finding) {
  return cat(finding.path.empty() ? finding.where.file : finding.path, ":",
             std::max(finding.where.line, 1));
}

void append(Findings& findings, Findings more) {
  std::move(more.begin(), more.end(), std::back_inserter(findings));
}

}  // namespace tutor
