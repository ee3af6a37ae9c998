#include "tutor/report/documents/json.hpp"

#include <nlohmann/json.hpp>

namespace tutor {
namespace {

Json finding_json(const Finding& finding) {
  Json json = {{"kind", to_string(finding.kind)},
               {"severity", is_error(finding.kind) ? "error" : "warning"},
               {"file", finding.where.file},
               {"line", finding.where.line},
               {"message", finding.message},
               {"cause", cause_name(finding)},
               {"pattern", pattern_name(finding)},
               {"path", finding.path},
               {"case", finding.case_name},
               {"details", finding.details},
               {"log", finding.log}};
  if (finding.change) {
    json["edit"] = {{"before", finding.change->before}, {"after", finding.change->after}};
  }
  return json;
}

Json speed_json(const Speed& speed) {
  const Timing& timing = speed.timing;
  return {{"case", speed.case_name},
          {"bytes", speed.bytes},
          {"ms", timing.ms},
          {"best_ms", timing.best_ms},
          {"copy_ms", timing.copy_ms},
          {"best_copy_ms", timing.best_copy_ms},
          {"worst_copy_ms", timing.worst_copy_ms},
          {"limit", speed.limit}};
}

// A kind from a later release earns and costs nothing.
Finding finding_from(const Json& json) {
  const std::string cause = json.at("cause");
  Finding finding = {named<Kind>(json.at("kind")).value_or(Kind::not_checked),
                     named<Cause>(cause).value_or(Cause::known_mistake),
                     {json.value("file", ""), json.value("line", 0)},
                     json.at("message")};
  finding.mistake = finding.cause == Cause::known_mistake ? cause : "";
  if (const auto edit = json.find("edit"); edit != json.end()) {
    finding.change = {edit->at("before"), edit->at("after")};
  }
  return finding;
}

}  // namespace

std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json exercise_json(const ExerciseReport& report) {
  Json json = {{"name", report.name},
               {"status", to_string(report.status)},
               {"memory_checked", report.memory_checked},
               {"releases_checked", report.releases_checked},
               {"counts_checked", report.counts_checked},
               {"stages", Json::array()},
               {"findings", Json::array()}};
  for (const StageResult& stage : report.stages) {
    json["stages"].push_back({{"name", stage.name}, {"passed", stage.passed}});
  }
  for (const Finding& finding : report.findings) {
    json["findings"].push_back(finding_json(finding));
  }
  for (const Target target : report.targets) {
    json["kernels"].push_back(to_string(target));
  }
  if (!report.cpu_device.empty()) {
    json["cpu_device"] = report.cpu_device;
  }
  if (report.speed) {
    json["speed"] = speed_json(*report.speed);
  }
  return json;
}

ExerciseReport exercise_from(const Json& json) {
  ExerciseReport report = {json.at("name"),
                           named<Status>(json.at("status")).value_or(Status::skipped)};
  report.memory_checked = json.at("memory_checked");
  report.releases_checked = json.at("releases_checked");
  report.counts_checked = json.value("counts_checked", false);
  report.cpu_device = json.value("cpu_device", "");
  for (const Json& stage : json.at("stages")) {
    report.stages.push_back({stage.at("name"), stage.at("passed")});
  }
  for (const Json& finding : json.at("findings")) {
    report.findings.push_back(finding_from(finding));
  }
  for (const Json& name : json.value("kernels", Json::array())) {
    report.targets.push_back(named<Target>(name).value_or(Target::cpu));
  }
  if (const auto speed = json.find("speed"); speed != json.end()) {
    const Timing timing = {speed->at("ms"), 0, speed->at("copy_ms")};
    report.speed = Speed{speed->at("case"), speed->at("bytes"), timing, speed->at("limit")};
  }
  return report;
}

std::string report_json(const Report& report) {
  Json json = {{"format", 1},
               {"device", report.device},
               {"seed", report.seed},
               {"exercises", Json::array()}};
  for (const ExerciseReport& exercise : report.exercises) {
    json["exercises"].push_back(exercise_json(exercise));
  }
  return json_text(json);
}

std::string bench_json(const std::string& device, const std::vector<BenchRow>& rows) {
  Json json = {{"format", 1}, {"device", device}, {"rows", Json::array()}};
  for (const BenchRow& row : rows) {
    json["rows"].push_back({{"name", row.name},
                            {"case", row.speed.case_name},
                            {"ms", row.speed.timing.ms},
                            {"copy_ms", row.speed.timing.copy_ms}});
  }
  return json_text(json);
}

}  // namespace tutor
