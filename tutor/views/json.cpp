#include "tutor/views/json.hpp"

#include <nlohmann/json.hpp>

namespace tutor {
namespace {

using Json = nlohmann::ordered_json;

Json finding_json(const Finding& finding) {
  return {{"kind", to_string(finding.kind)},
          {"severity", is_error(finding.kind) ? "error" : "warning"},
          {"file", finding.where.file},
          {"line", finding.where.line},
          {"message", finding.message},
          {"cause", finding.cause},
          {"pattern", finding.pattern},
          {"path", finding.path},
          {"case", finding.case_name},
          {"details", finding.details},
          {"log", finding.log}};
}

Json exercise_json(const ExerciseReport& report) {
  Json json = {{"name", report.name},
               {"status", to_string(report.status)},
               {"memory_checked", report.memory_checked},
               {"stages", Json::array()},
               {"findings", Json::array()}};
  for (const StageResult& stage : report.stages) {
    json["stages"].push_back({{"name", stage.name}, {"passed", stage.passed}});
  }
  for (const Finding& finding : report.findings) {
    json["findings"].push_back(finding_json(finding));
  }
  return json;
}

}  // namespace

std::string report_json(const Report& report) {
  Json json = {{"format", 1},
               {"device", report.device},
               {"seed", report.seed},
               {"exercises", Json::array()}};
  for (const ExerciseReport& exercise : report.exercises) {
    json["exercises"].push_back(exercise_json(exercise));
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace tutor
