// Reports as JSON, for scripts. docs/findings.md lists the fields; released ones never change.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "tutor/report/report.hpp"
#include "tutor/report/speed_text.hpp"

namespace tutor {

using Json = nlohmann::ordered_json;

std::string json_text(const Json& json);

Json exercise_json(const ExerciseReport& report);
// Reads back what marks are worked out from, and each finding's place and message.
ExerciseReport exercise_from(const Json& json);

std::string report_json(const Report& report);
std::string bench_json(const std::string& device, const std::vector<BenchRow>& rows);

}  // namespace tutor
