// The plugin's two lines to the tutor.
#pragma once

#include "tutor/probes/simulator/events.hpp"

namespace tutor::simulator {

const Options& options();
// For each context, as the runs of a batch share a process but not a folder.
void open_events();
void report(const Event& event);

}  // namespace tutor::simulator
