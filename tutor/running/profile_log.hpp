// Reads what the plugin wrote of a program's launches.
#pragma once

#include "tutor/report/profile.hpp"
#include "tutor/running/sources.hpp"

namespace tutor {

// The name for a kernel's source that stands in none of the files.
constexpr const char* unnamed_source = "kernel source";

// Each line gets the place where it stands in one of `files`: a kernel's file, or a string in the
// host program. It takes any bytes, and gives the launches before the first that makes no sense.
Profile parse_profile_log(const std::string& log, const std::vector<SourceFile>& files);

}  // namespace tutor
