// A profile as JSON, for scripts. docs/profile.md lists the fields.
#pragma once

#include "tutor/report/profile_report.hpp"

namespace tutor {

std::string profile_json(const ProfileReport& report);

}  // namespace tutor
