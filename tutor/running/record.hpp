// All that is known of one run of a program. The functions in analysis/ read nothing else.
#pragma once

#include "tutor/base/process.hpp"
#include "tutor/probes/simulator/sightings.hpp"
#include "tutor/report/profile.hpp"
#include "tutor/running/oclgrind_log.hpp"
#include "tutor/running/sources.hpp"
#include "tutor/running/trace.hpp"

namespace tutor {

struct OpenTask {
  Location where;
  std::string text;
};

struct Record {
  Sources sources;
  ProcessResult process;
  Trace trace;
  std::vector<OclgrindEvent> events;           // Of a simulated run.
  std::optional<OpenTask> open_task;           // The skeleton's TODO at which it stopped.
  bool exceeded_device = false;                // It stopped because a buffer would not fit.
  Profile profile;                             // Of a run under the GPU model.
  std::vector<simulator::Sighting> sightings;  // Of a simulated run, if the plugin is built.
};

// Both runs have the same sources: the program's own files, and the kernels that it read.
struct Inspection {
  std::optional<Record> simulated;  // Nothing if this machine lacks the simulator.
  Record real;
};

}  // namespace tutor
