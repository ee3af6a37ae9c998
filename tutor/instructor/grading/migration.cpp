#include "tutor/instructor/grading/migration.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "common/io/encoding.hpp"
#include "tutor/base/interrupts.hpp"
#include "tutor/base/text.hpp"
#include "tutor/instructor/grading/queue.hpp"

namespace tutor {
namespace {

// The rubric's name for the mistake that a result was checked again without.
std::string slip_in(const ExerciseReport& report) {
  for (const Finding& finding : report.findings) {
    if (finding.cause == Cause::known_mistake || finding.kind == Kind::unfinished_read) {
      return finding.mistake.empty() ? to_string(finding.kind) : finding.mistake;
    }
  }
  return "";
}

// Release 1.2 stored the verdicts of further checks, and worked its part marks out from those.
Mark released_mark(const Rubric& file, ExerciseRubric rubric, const ExerciseReport& report,
                   const Json& stored) {
  const auto is_newer = [&](const StageWeight& stage) {
    return std::none_of(report.stages.begin(), report.stages.end(),
                        [&](const StageResult& result) { return result.name == stage.name; });
  };
  rubric.stages.erase(std::remove_if(rubric.stages.begin(), rubric.stages.end(), is_newer),
                      rubric.stages.end());
  const auto earned = [&](const Json& verdict) {
    return mark(rubric, exercise_from(verdict)).sum();
  };
  const auto share = [&](const std::string& key, double usual) {
    return file.value_of(rubric.name, key).value_or(file.format() == 1 ? 0 : usual) / 100;
  };
  Mark result = mark(rubric, report);
  result.steps.clear();
  const auto raise = [&](const std::string& what, double points) {
    if (to_hundredths(points) > result.points()) {
      result.steps = {{what, to_hundredths(points)}};
    }
  };
  if (stored.contains("granting_slip")) {
    const std::string slip = slip_in(report);
    const double price = share("slip " + common::lower_case(slip), 100 * share("slip", 50));
    const double own = result.sum();
    raise("part marks for one slip, " + replace_all(slip, "_", " "),
          std::min(own + price * (earned(stored["granting_slip"]) - own),
                   std::max(price, 0.8) * result.max));
  }
  if (stored.contains("halves")) {
    const Json& halves = stored["halves"];
    const double weight = halves.at("kernel_weight");
    raise("the kernel and the host program marked apart, each with the solution's other half",
          std::min(weight * earned(halves.at("kernel")) + (1 - weight) * earned(halves.at("host")),
                   share("halves", 80) * result.max));
  }
  return result;
}

// By file.
std::map<fs::path, Json> old_results(const OutFolder& out) {
  std::map<fs::path, Json> results;
  std::error_code none;
  for (const fs::path& file : fs::directory_iterator(out.results_dir(), none)) {
    try {
      if (Json json = file.extension() == ".json" ? read_stored(file, outcomes_format) : Json();
          json.at("format") < outcomes_format) {
        for (Json& outcome : json.at("outcomes")) {
          outcome["html"] = "";  // Its pictures would add up over a large class.
        }
        results[file] = std::move(json);
      }
    } catch (const Json::exception&) {
      continue;  // A damaged result is graded again.
    }
  }
  return results;
}

// Those of the course's that have results. Others are of another --course, and are graded again.
std::vector<Exercise> exercises_with(const Course& course,
                                     const std::map<fs::path, Json>& results) {
  std::set<std::string> names;
  for (const auto& [file, json] : results) {
    for (const Json& outcome : json["outcomes"]) {
      names.insert(outcome.value("name", outcome.value("exercise", "")));
    }
  }
  std::vector<Exercise> exercises;
  std::copy_if(course.exercises.begin(), course.exercises.end(), std::back_inserter(exercises),
               [&](const Exercise& exercise) { return names.count(exercise.name) > 0; });
  return exercises;
}

}  // namespace

void migrate_results(const Course& course, const OutFolder& out) {
  const std::optional<Terms> terms = read_terms(out.terms());
  if (!terms || !terms->has_old_results) {
    return;
  }
  const std::map<fs::path, Json> results = old_results(out);
  const Rubric rubric = choose_rubric(course, fs::exists(out.rubric()) ? out.rubric() : fs::path());
  const std::vector<ExerciseRubric> rubrics =
      rubric.resolve(course, exercises_with(course, results));
  for (const auto& [file, json] : results) {
    throw_if_interrupted();
    std::vector<Outcome> outcomes = read_outcomes(file);
    for (size_t i = 0; i < std::min(outcomes.size(), json["outcomes"].size()); ++i) {
      Outcome& outcome = outcomes[i];
      const auto own = std::find_if(rubrics.begin(), rubrics.end(), [&](const ExerciseRubric& one) {
        return one.name == outcome.report.name;
      });
      // Another shard may have been here meanwhile.
      if (own == rubrics.end() || outcome.key.empty() || outcome.award) {
        continue;
      }
      const fs::path sources = out.sources_dir(own->name) / file.stem();
      outcome.key =
          key_for(course, *terms, *own, version_in(course, course.find(own->name), sources));
      outcome.award = {released_mark(rubric, *own, outcome.report, json["outcomes"][i]),
                       own->fingerprint};
    }
    write_outcomes(file, outcomes);
  }
}

}  // namespace tutor
