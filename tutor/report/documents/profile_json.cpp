#include "tutor/report/documents/profile_json.hpp"

#include <nlohmann/json.hpp>

#include "tutor/base/files.hpp"
#include "tutor/report/documents/json.hpp"

namespace tutor {
namespace {

Json place_json(const LineProfile& line) {
  return {
      {"file", fs::path(line.file).filename().string()}, {"line", line.line}, {"path", line.file}};
}

void add_counts(const Counts& counts, Json& json) {
  json["active_lanes"] = counts.active_lanes();
  each_count([&](const std::string& name, Count count) { json[name] = count; }, counts);
}

Json launch_json(const LaunchProfile& launch, const Assessment& assessment) {
  Json json = {{"kernel", launch.kernel}, {"sampled", launch.sampled()}};
  add_counts(assessment.total, json);
  json.update(Json{{"bytes_needed", launch.bytes_needed},
                   {"operations_per_byte", assessment.operations_per_byte},
                   {"global_size", launch.global_size},
                   {"local_size", launch.local_size},
                   {"work_items_simulated", launch.items_run},
                   {"cut_short", launch.cut_short},
                   {"local_memory_bytes", launch.local_bytes},
                   {"occupancy", assessment.occupancy},
                   {"work_groups", launch.groups()},
                   {"fills_gpu", assessment.fills_gpu},
                   {"advice", Json::array()},
                   {"lines", Json::array()}});
  for (const Advice& advice : assessment.advice) {
    Json entry = place_json(launch.lines[advice.line]);
    entry.update(Json{{"cause", to_string(advice.waste)},
                      {"serious", advice.is_serious},
                      {"message", advice.what},
                      {"change", advice.change}});
    json["advice"].push_back(std::move(entry));
  }
  for (const LineProfile& line : launch.lines) {
    Json entry = place_json(line);
    add_counts(line.counts, entry);
    json["lines"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace

std::string profile_json(const ProfileReport& report) {
  Json json = {{"format", 1},
               {"model", "nvidia"},
               {"case", report.case_name},
               {"failure", report.failure},
               {"notes", report.notes},
               {"launches", Json::array()}};
  for (size_t i = 0; i < report.assessments.size(); ++i) {
    json["launches"].push_back(launch_json(report.profile.launches[i], report.assessments[i]));
  }
  return json_text(json);
}

}  // namespace tutor
