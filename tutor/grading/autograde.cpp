#include "tutor/grading/autograde.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "tutor/base/text.hpp"
#include "tutor/grading/examiner.hpp"
#include "tutor/grading/setup.hpp"
#include "tutor/submissions/work.hpp"
#include "tutor/views/terminal.hpp"

namespace tutor {
namespace {

using Json = nlohmann::json;

Json test_entry(const ExerciseRubric& rubric, double score, bool passed,
                const std::string& output) {
  return {{"name", rubric.name},        {"score", score},
          {"max_score", rubric.points}, {"status", passed ? "passed" : "failed"},
          {"output", output},           {"output_format", "text"},
          {"visibility", "visible"}};
}

// A share of the copy rate, and not a time, as each submission may get another machine.
Json leaderboard_entry(const ExerciseReport& report) {
  const double percent = report.speed && report.is_right() ? report.speed->percent_of_copy() : 0;
  return {{"name", report.name + " (% of copy rate)"},
          {"value", std::round(10 * percent) / 10},
          {"order", "desc"}};
}

std::string feedback_text(const Terms& terms, const Grade& grade) {
  const ExerciseReport& report = grade.outcome.report;
  std::string text = report.status == Status::skipped ? "" : report_text(report);
  for (const Share& share : report.stages.empty() ? std::vector<Share>() : grade.mark.shares) {
    text += trim(cat(padded(share.name, 28), padded(score_text(share.earned, share.possible), 14),
                     share.remark)) +
            "\n";
  }
  if (!grade.doubt.empty()) {
    text += paragraph(cat("This needs attention: ", grade.doubt,
                          ". Mend that and submit again, or ask your instructor to mark it."));
  } else if (report.status == Status::failed) {
    text += cat("\nTo see this yourself: ", replay_command(terms, report.name), "\n");
  }
  return text;
}

Examiner examiner_for(const Course& course, const Terms& terms, const fs::path& root) {
  SandboxPolicy policy;
  policy.isolation = Isolation::other_user;
  policy.memory_bytes = size_t{600} << 20;  // The container has 768 MB, and we need some.
  policy.secret = secrets_of(course);
  policy.secret.insert(policy.secret.end(), {root / "source", root / "results"});
  if (const std::optional<std::string> problem = sandbox_problem(policy)) {
    throw std::runtime_error("Students' code cannot be confined: " + *problem);
  }
  return {course, terms, choose_device(""), policy};
}

void write_results(const fs::path& root, const Json& results) {
  write_bytes(root / "results" / "results.json",
              results.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

void grade_submission(const Course& course, const fs::path& root) {
  const std::optional<Terms> terms = read_terms(root / "source" / autograder_terms);
  if (!terms) {
    throw std::runtime_error(
        cat(root.string(), " holds no autograder: source/", autograder_terms, " is missing."));
  }
  const std::vector<Exercise> exercises = course.select(terms->exercises);
  const std::vector<ExerciseRubric> rubrics = choose_rubric(course, {}).resolve(course, exercises);
  const Examiner examiner = examiner_for(course, *terms, root);
  const std::vector<Work> work = collect_work(course, exercises, {"", "", {{root / "submission"}}});

  Json results = {{"output", cat("Graded with seed ", terms->seed, ".")},
                  {"output_format", "text"}};
  for (const ExerciseRubric& rubric : rubrics) {
    results["tests"].push_back(
        test_entry(rubric, 0, false, "The autograder was stopped before this."));
  }
  for (size_t i = 0; i < exercises.size(); ++i) {
    write_results(root, results);
    if (work[i].sources) {
      examiner.require_solution_passes(rubrics[i]);
    }
    const Outcome outcome = work[i].sources
                                ? examiner.examine(exercises[i], *work[i].sources)
                                : outcome_without_check(exercises[i].name, work[i].doubt);
    const Grade grade = grade_for(rubrics[i], outcome);
    results["tests"][i] =
        test_entry(rubrics[i], grade.mark.points, grade.points() == grade.mark.max,
                   feedback_text(*terms, grade));
    if (rubrics[i].has_speed) {
      results["leaderboard"].push_back(leaderboard_entry(outcome.report));
    }
  }
  write_results(root, results);
}

}  // namespace

void autograde(const Course& course, const fs::path& root) try {
  grade_submission(course, root);
} catch (const std::exception& failure) {
  write_results(
      root,
      {{"score", 0},
       {"output_format", "text"},
       {"output", cat("The autograder failed. This is not your mark: tell your instructor.\n\n",
                      failure.what())}});
  throw;
}

}  // namespace tutor
