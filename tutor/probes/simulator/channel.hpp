// The plugin's two lines to the tutor.
#pragma once

#include "tutor/probes/simulator/events.hpp"

namespace tutor::simulator {

const Options& options();
void report(const Event& event);

}  // namespace tutor::simulator
