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

Json speed_json(const Speed& speed) {
  const Timing& timing = speed.timing;
  return {{"case", speed.case_name},
          {"ms", timing.ms},
          {"best_ms", timing.best_ms},
          {"copy_ms", timing.copy_ms},
          {"best_copy_ms", timing.best_copy_ms},
          {"worst_copy_ms", timing.worst_copy_ms},
          {"limit", speed.limit}};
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
  if (report.speed) {
    json["speed"] = speed_json(*report.speed);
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

std::string bench_json(const std::string& device, const std::vector<BenchRow>& rows) {
  Json json = {{"format", 1}, {"device", device}, {"rows", Json::array()}};
  for (const BenchRow& row : rows) {
    json["rows"].push_back({{"name", row.name},
                            {"case", row.speed.case_name},
                            {"ms", row.speed.timing.ms},
                            {"copy_ms", row.speed.timing.copy_ms}});
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace tutor
