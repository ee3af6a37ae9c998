// Reports as JSON, for scripts. docs/findings.md lists the fields; released ones never change.
#pragma once

#include <string>

#include "tutor/judging/report.hpp"

namespace tutor {

std::string report_json(const Report& report);

}  // namespace tutor
