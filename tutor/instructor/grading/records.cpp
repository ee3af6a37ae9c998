#include "tutor/instructor/grading/records.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

#include "common/io/file.hpp"
#include "tutor/base/text.hpp"
#include "tutor/report/documents/json.hpp"

namespace tutor {
namespace {

constexpr int terms_format = 2;

Json award_json(const Award& award) {
  const Mark& mark = award.mark;
  Json json = {{"max", mark.max},
               {"shares", Json::array()},
               {"steps", Json::array()},
               {"unchecked", mark.unchecked},
               {"rubric", award.rubric}};
  if (mark.repair) {
    json["repair"] = *mark.repair;
  }
  for (const Share& share : mark.shares) {
    json["shares"].push_back({{"name", share.name},
                              {"earned", share.earned},
                              {"possible", share.possible},
                              {"remark", share.remark}});
  }
  for (const Step& step : mark.steps) {
    json["steps"].push_back({{"what", step.what}, {"points", step.points}});
  }
  return json;
}

Award award_from(const Json& json) {
  Mark mark = {json.at("max"), {}, {}, json.at("unchecked")};
  if (json.contains("repair")) {
    mark.repair = json["repair"].get<size_t>();
  }
  for (const Json& share : json.at("shares")) {
    mark.shares.push_back(
        {share.at("name"), share.at("earned"), share.at("possible"), share.at("remark")});
  }
  for (const Json& step : json.at("steps")) {
    mark.steps.push_back({step.at("what"), step.at("points")});
  }
  return {mark, json.at("rubric")};
}

Json outcome_json(const Outcome& outcome) {
  const Intake& intake = outcome.intake;
  Json json = exercise_json(outcome.report);
  json.update({{"key", outcome.key}, {"doubt", outcome.flag}, {"html", outcome.html}});
  json["intake"] = {{"download", intake.download},
                    {"version", intake.version},
                    {"caveat", intake.caveat},
                    {"remark", intake.remark},
                    {"late", intake.is_late}};
  json["build"] = outcome.build;
  for (const Repair& repair : outcome.repairs) {
    json["repairs"].push_back({{"what", repair.what},
                               {"kept", repair.kept},
                               {"verdict", exercise_json(repair.verdict)},
                               {"change", repair.change}});
  }
  if (outcome.award) {
    json["mark"] = award_json(*outcome.award);
  }
  return json;
}

// Format 1 had its own ways to name the exercise and to list the stages.
void upgrade(Json& outcome) {
  Json stages = Json::array();
  for (const auto& stage : outcome.at("stages").items()) {
    stages.push_back({{"name", stage.key()}, {"passed", stage.value()}});
  }
  outcome.update({{"name", outcome.at("exercise")}, {"stages", stages}});
}

Outcome outcome_from(Json json, int format) {
  if (format == 1) {
    upgrade(json);
  }
  Outcome outcome = {exercise_from(json), json.at("key"), json.at("doubt"), json.at("html")};
  for (const Json& repair : json.value("repairs", Json::array())) {
    outcome.repairs.push_back({repair.at("what"), repair.at("kept"),
                               exercise_from(repair.at("verdict")), repair.at("change")});
  }
  outcome.build = json.value("build", "");
  if (const auto award = json.find("mark"); award != json.end()) {
    outcome.award = award_from(*award);
  }
  if (const auto intake = json.find("intake"); intake != json.end()) {
    outcome.intake = {intake->at("download"), intake->at("version"), intake->at("caveat"),
                      intake->at("remark"), intake->at("late")};
  }
  return outcome;
}

}  // namespace

Json read_stored(const fs::path& file, int format) {
  Json json = Json::parse(read_bytes(file));
  if (json.at("format").get<int>() > format) {
    common::refuse(file, "it was written by a newer cltutor");
  }
  return json;
}

bool Outcome::was_disturbed() const {
  return report.has(Cause::machine_busy) ||
         std::any_of(repairs.begin(), repairs.end(),
                     [](const Repair& repair) { return repair.verdict.has(Cause::machine_busy); });
}

std::string Terms::fingerprint() const {
  return tutor::fingerprint(join({cat(seed), cat(timeout_seconds), device, target}, "\n"));
}

std::string terms_summary(const Terms& terms) {
  return cat("Graded by cltutor ", terms.version, " on ", terms.device, " with seed ", terms.seed,
             ".");
}

std::optional<Terms> read_terms(const fs::path& file) try {
  if (!fs::exists(file)) {
    return std::nullopt;
  }
  const Json json = read_stored(file, terms_format);
  Terms terms = {
      json.at("seed"),          json.at("timeout"),       json.at("device"),
      json.at("version"),       json.at("build"),         json.at("exercises"),
      json.at("rubric"),        json.value("as", ""),     json.value("column", ""),
      json.value("minutes", 0), json.value("course", ""), json.value("varies_seed", false)};
  if (json.at("format") == 1) {
    terms.target = terms.target.empty() ? own_kind : terms.target;
    terms.has_old_results = true;
  }
  return terms;
} catch (const Json::exception& failure) {
  common::refuse(file, cat("it is damaged: ", failure.what()));
}

std::string terms_text(const Terms& terms) {
  return json_text({{"format", terms_format},
                    {"seed", terms.seed},
                    {"timeout", terms.timeout_seconds},
                    {"device", terms.device},
                    {"version", terms.version},
                    {"build", terms.build},
                    {"exercises", terms.exercises},
                    {"rubric", terms.rubric},
                    {"as", terms.target},
                    {"column", terms.column},
                    {"minutes", terms.minutes},
                    {"course", terms.course},
                    {"varies_seed", terms.varies_seed}});
}

void write_first_terms(const fs::path& file, const Terms& terms) {
  const fs::path draft = file.parent_path() / cat(".terms", std::random_device()());
  write_bytes(draft, terms_text(terms));
  std::error_code error;
  fs::create_hard_link(draft, file, error);  // Unlike a rename, it never replaces a file.
  if (error && !fs::exists(file)) {
    fs::rename(draft, file);  // This file system has no links.
  }
  fs::remove(draft);
}

Outcome outcome_without_check(const std::string& exercise, const std::string& flag) {
  return {{exercise, flag.empty() ? Status::not_started : Status::skipped}, "", flag};
}

std::vector<Outcome> read_outcomes(const fs::path& file) try {
  std::vector<Outcome> outcomes;
  if (fs::exists(file)) {
    const Json json = read_stored(file, outcomes_format);
    for (const Json& outcome : json.at("outcomes")) {
      outcomes.push_back(outcome_from(outcome, json.at("format")));
    }
  }
  return outcomes;
} catch (const Json::exception&) {
  return {};
}

void write_outcomes(const fs::path& file, const std::vector<Outcome>& outcomes) {
  Json json = {{"format", outcomes_format}, {"outcomes", Json::array()}};
  for (const Outcome& outcome : outcomes) {
    json["outcomes"].push_back(outcome_json(outcome));
  }
  write_bytes(file, json_text(json));
}

const Outcome* find_outcome(const std::vector<Outcome>& outcomes, const std::string& exercise) {
  for (const Outcome& outcome : outcomes) {
    if (outcome.report.name == exercise) {
      return &outcome;
    }
  }
  return nullptr;
}

}  // namespace tutor
