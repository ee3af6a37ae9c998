// diagnose FILE TITLE: checks one program of a file of diagnoses, and holds its report to the file.
#include <algorithm>

#include "common/check.hpp"
#include "tests/diagnoses/variant.hpp"
#include "tutor/base/text.hpp"
#include "tutor/judging/check.hpp"
#include "tutor/probes/protocol.hpp"
#include "tutor/report/terminal.hpp"
#include "tutor/running/installation.hpp"
#include "tutor/running/simulator.hpp"

namespace {

using namespace tutor;

bool meets(const Finding& finding, const diagnoses::Expectation& wanted) {
  const std::string text = finding.message + " " + join(finding.details, " ");
  return to_string(finding.kind) == wanted.kind &&
         (wanted.cause.empty() || cause_name(finding) == wanted.cause) &&
         (wanted.pattern.empty() || pattern_name(finding) == wanted.pattern) &&
         contains(finding.source_line, wanted.at) &&
         (wanted.in.empty() || (finding.where.file == wanted.in && finding.where.line == 0)) &&
         std::all_of(wanted.says.begin(), wanted.says.end(),
                     [&](const std::string& part) { return contains(text, part); });
}

std::vector<std::string> complaints(const diagnoses::Variant& variant,
                                    const ExerciseReport& report) {
  if (report.status != (variant.is_right ? Status::passed : Status::failed)) {
    return {"the verdict is " + verdict(report)};
  }
  std::vector<std::string> problems;
  for (const diagnoses::Expectation& wanted : variant.expectations) {
    if (std::none_of(report.findings.begin(), report.findings.end(),
                     [&](const Finding& finding) { return meets(finding, wanted); })) {
      problems.push_back(cat("no finding is as expected for ", wanted.kind, " ", wanted.cause));
    }
  }
  if (!variant.is_right && !meets(report.findings.front(), variant.expectations.front())) {
    problems.emplace_back("the leading finding is not the first one expected");
  }
  for (const Finding& finding : variant.is_right ? report.findings : Findings()) {
    if (std::none_of(
            variant.expectations.begin(), variant.expectations.end(),
            [&](const diagnoses::Expectation& wanted) { return meets(finding, wanted); })) {
      problems.push_back(cat("a right program has the warning ", to_string(finding.kind), " ",
                             cause_name(finding)));
    }
  }
  return problems;
}

// Keeps what the first simulated run leaves, for the tests in tests/analysis.
Executor keeping_record(const fs::path& oclgrind, const fs::path& folder) {
  return [=](const Command& command) {
    ProcessResult result = run_process(command);
    if (command.words[0] == oclgrind && fs::create_directories(folder)) {
      const auto text_of = [&](const char* file) {
        return read_untrusted(command.folder / file, 1 << 20).value_or("");
      };
      write_bytes(folder / protocol::trace_file, text_of(protocol::trace_file));
      write_bytes(
          folder / protocol::simulator_log,
          messages_of(parse_sightings(text_of(simulator::sightings_file))).substr(0, 1 << 13));
    }
    return result;
  };
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3 && argc != 4) {
    throw common::UsageError("usage: diagnose tests/diagnoses/NAME.txt TITLE [RECORD_DIR]");
  }
  const Course course = load_course(installation().course_root);
  const Exercise& exercise = course.find(argv[1]);
  const diagnoses::Variant variant =
      diagnoses::load_variant(argv[1], argv[2], solution_sources(course, exercise));
  Settings settings = {choose_device("")};
  settings.cache_dir = user_cache_dir();
  settings.pose_as_gpu = variant.poses_as_gpu;
  settings.timeout_seconds =
      variant.timeout_seconds != 0 ? variant.timeout_seconds : settings.timeout_seconds;
  if (argc == 4) {
    settings.execute = keeping_record(settings.oclgrind, argv[3]);
  }
  if (settings.oclgrind.empty() || missing_requirement(exercise, settings.device)) {
    print(missing_requirement(exercise, settings.device).value_or("These tests need Oclgrind.") +
          "\n");
    return 77;  // CTest's SKIP_RETURN_CODE.
  }

  const ExerciseReport report = check(course, exercise, variant.sources, settings);
  print(report_text(report));
  for (const Finding& finding : report.findings) {
    print(cat("found: ", to_string(finding.kind), " ", cause_name(finding),
              pattern_name(finding).empty() ? "" : ", pattern ", pattern_name(finding), "\n"));
  }
  const std::vector<std::string> problems = complaints(variant, report);
  for (const std::string& problem : problems) {
    print(cat("NOT AS EXPECTED: ", problem, "\n"));
  }
  return problems.empty() ? 0 : 1;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
