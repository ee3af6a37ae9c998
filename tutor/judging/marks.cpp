#include "tutor/judging/marks.hpp"

#include <algorithm>
#include <cmath>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

// The most that a repair lifts a mark to, and that a program earns which is not safe.
constexpr int ceiling_percent = 80;

// A quality of the program apart from its results.
struct Quality {
  std::string name;
  double share;
  bool checked;
  std::vector<Kind> faults;
};

// The simulator's wrong results and timeouts, whose kinds would else be charged to speed alone.
bool is_unsafe_result(Cause cause) {
  return cause == Cause::uninitialised_variable || cause == Cause::endless_wait ||
         is_wrong_look_back(cause) || cause == Cause::assumes_group_size ||
         cause == Cause::much_local_memory;
}

std::vector<Quality> qualities_of(const ExerciseRubric& rubric, const ExerciseReport& report) {
  std::vector<Quality> qualities = {
      {"memory safety",
       rubric.memory,
       report.memory_checked,
       {Kind::out_of_bounds, Kind::data_race, Kind::barrier_divergence, Kind::memory_flags,
        Kind::image_misuse, Kind::unfinished_read, Kind::crash}},
      {"clean-up", rubric.cleanup, report.releases_checked, {Kind::leak, Kind::api_error}},
      {speed_share,
       rubric.speed,
       (report.speed.has_value() || report.counts_checked) && !report.has(Cause::other_oclgrind),
       {Kind::inefficient, Kind::too_slow, Kind::wrong_output, Kind::timeout}},
  };
  // An error that fails no stage and belongs to no other share was seen only by the simulator.
  for (const Finding& finding : report.findings) {
    const auto charges_it = [&](const Quality& quality) {
      return (quality.name != speed_share || rubric.has_speed) &&
             std::count(quality.faults.begin(), quality.faults.end(), finding.kind) > 0;
    };
    if (is_error(finding.kind) && report.all_stages_passed() &&
        (is_unsafe_result(finding.cause) ||
         std::none_of(qualities.begin(), qualities.end(), charges_it))) {
      qualities.front().faults.push_back(finding.kind);
    }
  }
  return qualities;
}

// Why the exercise earns nothing at all, if so.
std::string forfeit(const ExerciseReport& report) {
  return report.status == Status::not_started  ? "not started"
         : report.has(Kind::no_kernel)         ? "the results were not made by a kernel"
         : report.has(Kind::technique_missing) ? "the exercise's technique was not used"
                                               : "";
}

bool passed(const ExerciseReport& report, const StageWeight& stage) {
  return std::any_of(report.stages.begin(), report.stages.end(), [&](const StageResult& result) {
    return result.name == stage.name && result.passed;
  });
}

// The part of the results that is right. Safety and clean-up count in this proportion, or a
// program that does nothing would earn both.
double part_right(const ExerciseRubric& rubric, const ExerciseReport& report) {
  double right = 0;
  double all = 0;
  for (const StageWeight& stage : rubric.stages) {
    all += stage.has_results ? stage.weight : 0;
    right += stage.has_results && passed(report, stage) ? stage.weight : 0;
  }
  return right / all;
}

bool prevents_check(const ExerciseReport& report, const Quality& quality) {
  return quality.faults.front() == Kind::out_of_bounds && report.has(Cause::check_prevented);
}

Share share_for(const Quality& quality, double possible, double right,
                const ExerciseReport& report) {
  for (const Kind fault : quality.faults) {
    if (report.has(fault)) {
      return {quality.name, 0, possible, replace_all(to_string(fault), "_", " ")};
    }
  }
  if (right > 0 && !quality.checked) {
    return {quality.name, 0, possible,
            prevents_check(report, quality) ? "the program keeps it from being checked"
                                            : "could not be checked"};
  }
  return {quality.name, possible * right, possible,
          right < 1 ? "counts as far as the results are right" : ""};
}

Mark by_shares(const ExerciseRubric& rubric, const ExerciseReport& report) {
  const std::vector<Quality> qualities = qualities_of(rubric, report);
  double all_shares = rubric.results;
  for (const Quality& quality : qualities) {
    all_shares += quality.share;
  }
  double all_stages = 0;
  for (const StageWeight& stage : rubric.stages) {
    all_stages += stage.weight;
  }

  Mark result = {to_hundredths(rubric.points)};
  for (const StageWeight& stage : rubric.stages) {
    const double possible = rubric.points * rubric.results / all_shares * stage.weight / all_stages;
    result.shares.push_back({stage.name, passed(report, stage) ? possible : 0, possible});
  }
  for (const Quality& quality : qualities) {
    if (quality.share > 0) {
      result.shares.push_back(share_for(quality, rubric.points * quality.share / all_shares,
                                        part_right(rubric, report), report));
      const auto is_found = [&](Kind fault) { return report.has(fault); };
      if (!quality.checked && !prevents_check(report, quality) && part_right(rubric, report) > 0 &&
          report.all_stages_passed() && forfeit(report).empty() &&
          std::none_of(quality.faults.begin(), quality.faults.end(), is_found)) {
        result.unchecked.push_back(quality.name);
      }
    }
  }
  const std::string forfeited = forfeit(report);
  for (Share& share : result.shares) {
    if (!forfeited.empty()) {
      share = {share.name, 0, share.possible, forfeited};
    }
  }
  return result;
}

double ceiling_of(const ExerciseRubric& rubric) {
  return to_hundredths(rubric.points * ceiling_percent / 100);
}

bool is_unsafe(const ExerciseRubric& rubric, const ExerciseReport& report) {
  const std::vector<Kind> faults = qualities_of(rubric, report).front().faults;
  return std::any_of(faults.begin(), faults.end(), [&](Kind kind) { return report.has(kind); }) ||
         (rubric.memory > 0 && !report.memory_checked && report.has(Cause::check_prevented));
}

Step step_for(const ExerciseRubric& rubric, double own, const Repair& repair) {
  const double repaired = mark(rubric, repair.verdict).points();
  const double percent = std::round(rubric.near_miss * repair.kept);
  const double raised = to_hundredths(own + (repaired - own) * percent / 100);
  return {
      cat("with ", repair.what, " it would earn ", points_text(repaired), ", so ", percent,
          "% of the difference is given back",
          raised > ceiling_of(rubric) ? cat(", up to ", ceiling_percent, "% of the exercise") : ""),
      std::min(raised, ceiling_of(rubric))};
}

}  // namespace

double Mark::sum() const {
  double points = 0;
  for (const Share& share : shares) {
    points += share.earned;
  }
  return to_hundredths(points);
}

Mark mark(const ExerciseRubric& rubric, const ExerciseReport& report,
          const std::vector<Repair>& repairs) {
  Mark result = by_shares(rubric, report);
  if (result.sum() > ceiling_of(rubric) && is_unsafe(rubric, report)) {
    result.steps = {{cat("without memory safety, a program earns at most ", ceiling_percent, "%"),
                     ceiling_of(rubric)}};
  }
  for (size_t i = 0; i < repairs.size(); ++i) {
    const Step step = step_for(rubric, result.sum(), repairs[i]);
    if (step.points > result.points() && can_be_raised(rubric, report)) {
      result.steps = {step};
      result.repair = i;
    }
  }
  return result;
}

bool can_be_raised(const ExerciseRubric& rubric, const ExerciseReport& report) {
  return report.status == Status::failed && forfeit(report).empty() && rubric.near_miss > 0 &&
         by_shares(rubric, report).sum() < ceiling_of(rubric);
}

Mark rescaled(Mark mark, double max) {
  const double factor = mark.max > 0 ? to_hundredths(max) / mark.max : 0;
  mark.max = to_hundredths(max);
  for (Share& share : mark.shares) {
    share.earned *= factor;
    share.possible *= factor;
  }
  for (Step& step : mark.steps) {
    step.points = to_hundredths(step.points * factor);
  }
  return mark;
}

double to_hundredths(double points) {
  return std::round(points * 100) / 100;
}

std::string score_text(double points, double max) {
  return cat(points_text(points), " of ", points_text(max));
}

std::string points_text(double points) {
  return cat(to_hundredths(points));
}

}  // namespace tutor
