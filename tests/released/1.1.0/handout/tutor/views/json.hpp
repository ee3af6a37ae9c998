// Reports as JSON, for scripts. docs/findings.md lists the fields; released ones never change.
#pragma once

#include <string>

#include "tutor/judging/report.hpp"
#include "tutor/views/speed.hpp"

namespace tutor {

std::string report_json(const Report& report);
std::string bench_json(const std::string& device, const std::vector<BenchRow>& rows);

}  // namespace tutor
