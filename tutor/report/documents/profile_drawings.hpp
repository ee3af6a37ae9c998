// The pictures of a profile's page, as inline SVG. Their classes are in drawing_style.
#pragma once

#include "tutor/report/profile_report.hpp"

namespace tutor {

extern const char* const drawing_style;

// A warp's lanes, and the sectors, banks or addresses that they go to.
std::string request_drawing(const WarpRequest& request);
std::string roofline_drawing(const LaunchProfile& launch, const Assessment& assessment);

}  // namespace tutor
