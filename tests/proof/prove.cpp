// prove FILE TITLE: checks one program of a proof file, and holds its report to the file.
#include <algorithm>

#include "common/check.hpp"
#include "tests/proof/variant.hpp"
#include "tutor/base/text.hpp"
#include "tutor/judging/check.hpp"
#include "tutor/running/installation.hpp"
#include "tutor/views/terminal.hpp"

namespace {

using namespace tutor;

bool meets(const Finding& finding, const proof::Expectation& wanted) {
  const std::string text = finding.message + " " + join(finding.details, " ");
  return to_string(finding.kind) == wanted.kind &&
         (wanted.cause.empty() || finding.cause == wanted.cause) &&
         (wanted.pattern.empty() || finding.pattern == wanted.pattern) &&
         contains(finding.source_line, wanted.at) &&
         std::all_of(wanted.says.begin(), wanted.says.end(),
                     [&](const std::string& part) { return contains(text, part); });
}

std::vector<std::string> complaints(const proof::Variant& variant, const ExerciseReport& report) {
  if (report.status != (variant.is_right ? Status::passed : Status::failed)) {
    return {"the verdict is " + verdict(report)};
  }
  std::vector<std::string> problems;
  for (const proof::Expectation& wanted : variant.expectations) {
    if (std::none_of(report.findings.begin(), report.findings.end(),
                     [&](const Finding& finding) { return meets(finding, wanted); })) {
      problems.push_back(cat("no finding is as expected for ", wanted.kind, " ", wanted.cause));
    }
  }
  if (!variant.is_right && !meets(report.findings.front(), variant.expectations.front())) {
    problems.emplace_back("the leading finding is not the first one expected");
  }
  for (const Finding& finding : variant.is_right ? report.findings : Findings()) {
    if (std::none_of(variant.expectations.begin(), variant.expectations.end(),
                     [&](const proof::Expectation& wanted) { return meets(finding, wanted); })) {
      problems.push_back(
          cat("a right program has the warning ", to_string(finding.kind), " ", finding.cause));
    }
  }
  return problems;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) {
    throw common::UsageError("usage: prove tests/proof/NAME.txt TITLE");
  }
  const Course course = load_course(installation().course_root);
  const Exercise& exercise = course.find(argv[1]);
  const proof::Variant variant =
      proof::load_variant(argv[1], argv[2], solution_sources(course, exercise));
  Settings settings = {choose_device("")};
  settings.cache_dir = user_cache_dir();
  settings.pose_as_gpu = variant.poses_as_gpu;
  settings.timeout_seconds =
      variant.timeout_seconds != 0 ? variant.timeout_seconds : settings.timeout_seconds;
  if (settings.oclgrind.empty() || missing_requirement(exercise, settings.device)) {
    print(missing_requirement(exercise, settings.device).value_or("The proof needs Oclgrind.") +
          "\n");
    return 77;  // CTest's SKIP_RETURN_CODE.
  }

  const ExerciseReport report = check(course, exercise, variant.sources, settings);
  print(report_text(report));
  for (const Finding& finding : report.findings) {
    print(cat("found: ", to_string(finding.kind), " ", finding.cause,
              finding.pattern.empty() ? "" : ", pattern ", finding.pattern, "\n"));
  }
  const std::vector<std::string> problems = complaints(variant, report);
  for (const std::string& problem : problems) {
    print(cat("NOT PROVED: ", problem, "\n"));
  }
  return problems.empty() ? 0 : 1;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
