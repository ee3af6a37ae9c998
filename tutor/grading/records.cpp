#include "tutor/grading/records.hpp"

#include <nlohmann/json.hpp>
#include <random>

#include "common/io/file.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format = 1;

std::string text_of(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json read_json(const fs::path& file) {
  Json json = Json::parse(read_bytes(file));
  if (json.at("format").get<int>() > format) {
    common::refuse(file, "it was written by a newer cltutor");
  }
  return json;
}

// An unknown name gives `last`, which for both Kind and Status earns and costs nothing.
template <typename Enum>
Enum named(const std::string& name, Enum last) {
  int value = 0;
  while (value < static_cast<int>(last) && to_string(static_cast<Enum>(value)) != name) {
    ++value;
  }
  return static_cast<Enum>(value);
}

// Only what marks and the class page are worked out from. The rest is in the HTML.
Json outcome_json(const Outcome& outcome) {
  const ExerciseReport& report = outcome.report;
  Json json = {{"exercise", report.name},
               {"key", outcome.key},
               {"doubt", outcome.doubt},
               {"status", to_string(report.status)},
               {"memory_checked", report.memory_checked},
               {"releases_checked", report.releases_checked},
               {"stages", Json::object()},
               {"findings", Json::array()},
               {"html", outcome.html}};
  for (const StageResult& stage : report.stages) {
    json["stages"][stage.name] = stage.passed;
  }
  for (const Finding& finding : report.findings) {
    json["findings"].push_back({{"kind", to_string(finding.kind)},
                                {"cause", finding.cause},
                                {"message", finding.message}});
  }
  if (const std::optional<Speed>& speed = report.speed) {
    json["speed"] = {{"case", speed->case_name},
                     {"bytes", speed->bytes},
                     {"ms", speed->timing.ms},
                     {"copy_ms", speed->timing.copy_ms},
                     {"limit", speed->limit}};
  }
  return json;
}

Outcome outcome_from(const Json& json) {
  Outcome outcome = {{json.at("exercise"), named(json.at("status"), Status::skipped)},
                     json.at("key"),
                     json.at("doubt"),
                     json.at("html")};
  ExerciseReport& report = outcome.report;
  report.memory_checked = json.at("memory_checked");
  report.releases_checked = json.at("releases_checked");
  if (const auto speed = json.find("speed"); speed != json.end()) {
    Timing timing;
    timing.ms = speed->at("ms");
    timing.copy_ms = speed->at("copy_ms");
    report.speed = Speed{speed->at("case"), speed->at("bytes"), timing, speed->at("limit")};
  }
  for (const auto& stage : json.at("stages").items()) {
    report.stages.push_back({stage.key(), stage.value()});
  }
  for (const Json& finding : json.at("findings")) {
    report.findings.push_back({named(finding.at("kind"), Kind::not_checked),
                               finding.at("cause"),
                               {},
                               finding.at("message")});
  }
  return outcome;
}

}  // namespace

std::string Terms::fingerprint() const {
  return tutor::fingerprint(join({cat(seed), cat(timeout_seconds), device, version, build}, "\n"));
}

std::string terms_summary(const Terms& terms) {
  return cat("Graded by cltutor ", terms.version, " on ", terms.device, " with seed ", terms.seed,
             ".");
}

std::optional<Terms> read_terms(const fs::path& file) try {
  if (!fs::exists(file)) {
    return std::nullopt;
  }
  const Json json = read_json(file);
  return Terms{json.at("seed"),  json.at("timeout"),   json.at("device"), json.at("version"),
               json.at("build"), json.at("exercises"), json.at("rubric")};
} catch (const Json::exception& failure) {
  common::refuse(file, cat("it is damaged: ", failure.what()));
}

std::string terms_text(const Terms& terms) {
  return text_of({{"format", format},
                  {"seed", terms.seed},
                  {"timeout", terms.timeout_seconds},
                  {"device", terms.device},
                  {"version", terms.version},
                  {"build", terms.build},
                  {"exercises", terms.exercises},
                  {"rubric", terms.rubric}});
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

Outcome outcome_without_check(const std::string& exercise, const std::string& doubt) {
  return {{exercise, doubt.empty() ? Status::not_started : Status::skipped}, "", doubt};
}

std::vector<Outcome> read_outcomes(const fs::path& file) try {
  std::vector<Outcome> outcomes;
  if (fs::exists(file)) {
    const Json json = read_json(file);
    for (const Json& outcome : json.at("outcomes")) {
      outcomes.push_back(outcome_from(outcome));
    }
  }
  return outcomes;
} catch (const Json::exception&) {
  return {};
}

void write_outcomes(const fs::path& file, const std::vector<Outcome>& outcomes) {
  Json json = {{"format", format}, {"outcomes", Json::array()}};
  for (const Outcome& outcome : outcomes) {
    json["outcomes"].push_back(outcome_json(outcome));
  }
  write_bytes(file, text_of(json));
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
