// diagnose FILE TITLE...: checks those programs of a file of diagnoses, and holds their reports to
// the file. With --record DIR and one title, it keeps that program's record for tests/analysis.
#include <algorithm>
#include <chrono>

#include "common/check.hpp"
#include "tests/course.hpp"
#include "tests/diagnoses/warm_up.hpp"
#include "tutor/base/text.hpp"
#include "tutor/judging/explanation.hpp"
#include "tutor/probes/protocol.hpp"
#include "tutor/report/terminal.hpp"
#include "tutor/running/installation.hpp"
#include "tutor/running/simulator.hpp"
#include "tutor/running/simulator_state.hpp"

namespace {

using namespace tutor;

bool meets(const Finding& finding, const diagnoses::Expectation& wanted) {
  const std::string text = finding.message + " " + join(finding.details, " ");
  return to_string(finding.kind) == wanted.kind &&
         (wanted.cause.empty() || cause_name(finding) == wanted.cause) &&
         (wanted.pattern.empty() || pattern_name(finding) == wanted.pattern) &&
         contains(finding.source_line, wanted.at) &&
         (wanted.fix.empty() ||
          (wanted.fix == "none" ? !finding.change
                                : finding.change && contains(finding.change->after, wanted.fix))) &&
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

// Keeps what the first simulated run leaves.
Executor keeping_record(const fs::path& oclgrind, const fs::path& folder) {
  return [=](const Command& command) {
    ProcessResult result = run_process(command);
    if (command.words[0] == oclgrind && fs::create_directories(folder)) {
      const auto text_of = [&](const char* file) {
        return read_untrusted(command.folder / file, 1 << 20).value_or("");
      };
      write_bytes(folder / protocol::trace_file, text_of(protocol::trace_file));
      std::string log;
      for (const auto& any : parse_records<simulator::Event>(text_of(simulator::events_file))) {
        const auto* message = std::get_if<event::Message>(&any);
        log += message != nullptr ? cat("\n", message->text, "\n") : "";
      }
      write_bytes(folder / "oclgrind.log", log.substr(0, 1 << 13));
    }
    return result;
  };
}

// These come before the wrong output, crash or timeout that they may cause on the other cases.
bool is_found_by_simulation(const diagnoses::Variant& variant) {
  const std::optional<Kind> kind = named<Kind>(variant.expectations.front().kind);
  const std::optional<Cause> cause = named<Cause>(variant.expectations.front().cause);
  return (kind >= Kind::image_misuse && kind <= Kind::data_race) || cause == Cause::endless_wait ||
         (cause && is_wrong_look_back(*cause));
}

Spec with_simulated_cases_only(Spec spec) {
  std::vector<Stage> stages;
  for (Stage& stage : spec.stages) {
    const auto is_left_out = [&](const Case& test) {
      return !test.simulate && test.size() != spec.size_for_schedules &&
             test.size() != spec.size_for_wide_schedule;
    };
    stage.cases.erase(std::remove_if(stage.cases.begin(), stage.cases.end(), is_left_out),
                      stage.cases.end());
    if (!stage.cases.empty()) {
      stages.push_back(std::move(stage));
    }
  }
  spec.stages = std::move(stages);
  return spec;
}

// A wrong program's check is live, but leaves out the runs that cannot give its leading finding.
ExerciseReport check_variant(const Exercise& exercise, const Spec& spec,
                             const diagnoses::Variant& variant, Settings settings) {
  settings.runs_every_stage = variant.is_whole;
  settings.give_advice = variant.is_whole;
  if (!variant.is_whole && is_found_by_simulation(variant)) {
    return check(the_course(), exercise, with_simulated_cases_only(spec), variant.sources,
                 settings);
  }
  return check(the_course(), exercise, spec, variant.sources, settings);
}

bool is_as_expected(const Exercise& exercise, const Spec& spec, const diagnoses::Variant& variant,
                    Settings settings) {
  settings.pose_as_gpu = variant.poses_as_gpu;
  settings.searches = variant.is_searched;
  settings.borrows = !variant.is_unaided;
  if (variant.timeout_seconds != 0) {
    settings.timeout_seconds = variant.timeout_seconds;
  }
  settings.execute = [&variant, execute = settings.execute](Command command) {
    command.environment.insert(variant.environment.begin(), variant.environment.end());
    return execute(command);
  };
  ExerciseReport report = check_variant(exercise, spec, variant, settings);
  if (variant.is_explained) {
    const auto start = std::chrono::steady_clock::now();
    explain(the_course(), exercise, variant.sources, settings, report);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    print(cat("explained with ", changes_text(report.findings).empty() ? "no" : "an", " edit in ",
              rounded(taken.count()), " s\n"));
  }
  print(cat("=== ", variant.title, "\n", report_text(report), changes_text(report.findings)));
  for (const Finding& finding : report.findings) {
    print(cat("found: ", to_string(finding.kind), " ", cause_name(finding),
              pattern_name(finding).empty() ? "" : ", pattern ", pattern_name(finding), "\n"));
  }
  const std::vector<std::string> problems = complaints(variant, report);
  for (const std::string& problem : problems) {
    print(cat("NOT AS EXPECTED: ", problem, "\n"));
  }
  return problems.empty();
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) {
    throw common::UsageError("usage: diagnose tests/diagnoses/NAME.txt TITLE... [--record DIR]");
  }
  const Exercise& exercise = the_course().find(argv[1]);
  Settings settings = {choose_device("")};
  settings.cache_dir = user_cache_dir();
  if (argv[argc - 2] == std::string("--record")) {
    settings.execute = keeping_record(settings.oclgrind, argv[argc - 1]);
    argc -= 2;
  }
  if (settings.oclgrind.empty() || missing_requirement(exercise, settings.device)) {
    print(missing_requirement(exercise, settings.device).value_or("These tests need Oclgrind.") +
          "\n");
    return skipped_test;
  }

  std::vector<diagnoses::Variant> variants;
  for (int i = 2; i < argc; ++i) {
    variants.push_back(
        diagnoses::load_variant(argv[1], argv[i], solution_sources(the_course(), exercise)));
    variants.back().is_whole |= !variable("CLTUTOR_WHOLE_CHECKS").empty();
  }
  diagnoses::warm_up_driver(the_course(), exercise, variants, settings);
  const Spec spec = the_course().spec(exercise, settings.seed);
  std::vector<std::string> failed;
  for (const diagnoses::Variant& variant : variants) {
    if (!is_as_expected(exercise, spec, variant, settings)) {
      failed.push_back(variant.title);
    }
  }
  print(failed.empty() ? "" : cat("\nNot as expected: ", join(failed, ", "), "\n"));
  return failed.empty() ? 0 : 1;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
