#include "tutor/judging/secrets.hpp"

#include <algorithm>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

// Null if it comes from none. Secret stages are a spec's last, so an open case of the name wins.
const Stage* stage_of(const Finding& finding, const Spec& spec, const ExerciseReport& report) {
  // These name no case, but come from the first that failed.
  const bool ended_the_check =
      finding.kind == Kind::kernel_build_error || finding.cause == Cause::open_todo;
  for (size_t i = 0; i < spec.stages.size(); ++i) {
    const std::vector<Case>& cases = spec.stages[i].cases;
    const auto is_named = [&](const Case& test) { return test.name() == finding.case_name; };
    if (ended_the_check ? !report.stages[i].passed
                        : std::any_of(cases.begin(), cases.end(), is_named)) {
      return &spec.stages[i];
    }
  }
  return nullptr;
}

Finding concealed(const Finding& finding, const Stage& stage) {
  Finding bare = {finding.kind, finding.cause == Cause::open_todo ? Cause::unknown : finding.cause,
                  finding.where,
                  cat("The hidden stage \"", stage.name,
                      "\" shows a fault: ", replace_all(to_string(finding.kind), "_", " "), ".")};
  bare.is_concealed = true;
  bare.mistake = finding.mistake;
  for (const Mistake& mistake : stage.cases.front().mistakes) {
    bare.message += mistake.cause == finding.mistake ? " " + mistake.explanation : "";
  }
  bare.details = {
      "Its cases are not in your course folder, so a check there cannot show this. Read the "
      "lesson's contract again, and try inputs of your own."};
  return bare;
}

}  // namespace

bool is_secret(const Finding& finding, const Spec& spec, const ExerciseReport& report) {
  const Stage* stage = stage_of(finding, spec, report);
  return finding.is_concealed || (stage != nullptr && stage->secret);
}

void keep_secrets(const Spec& spec, ExerciseReport& report) {
  for (Finding& finding : report.findings) {
    if (!finding.is_concealed && is_secret(finding, spec, report)) {
      finding = concealed(finding, *stage_of(finding, spec, report));
    }
  }
}

}  // namespace tutor
