// A profile as one page: the source with each line's cost, the worst requests, and the roofline.
#pragma once

#include "tutor/report/profile_report.hpp"

namespace tutor {

std::string profile_page(const ProfileReport& report);

}  // namespace tutor
