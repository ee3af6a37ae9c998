// All that is known of one run of a program. The functions in analysis/ read nothing else.
#pragma once

#include "tutor/base/process.hpp"
#include "tutor/probes/simulator/events.hpp"
#include "tutor/running/oclgrind_log.hpp"
#include "tutor/running/sources.hpp"
#include "tutor/running/trace.hpp"

namespace tutor {

namespace event = simulator::event;

// The least local memory that OpenCL 1.2 allows a device.
constexpr size_t promised_local_bytes = 32 << 10;

struct OpenTask {
  Location where;
  std::string text;
};

struct Record {
  Sources sources;
  ProcessResult process;
  Trace trace;
  std::vector<KernelError> errors;       // Of a simulated run.
  std::optional<OpenTask> open_task;     // The skeleton's TODO at which it stopped.
  bool exceeded_device = false;          // It stopped because a buffer would not fit.
  Profile profile;                       // Of a run under the GPU model.
  std::vector<simulator::Event> events;  // Of a simulated run, if the plugin is built.
  std::string replayed_source;           // Of a replay: the text of its kernel's program.

  // In the order in which they happened.
  template <class Kind>
  std::vector<const Kind*> all() const {
    std::vector<const Kind*> found;
    for (const simulator::Event& any : events) {
      if (const Kind* one = std::get_if<Kind>(&any)) {
        found.push_back(one);
      }
    }
    return found;
  }

  bool saw_launch() const { return !all<event::LaunchEnd>().empty(); }
};

// The saved launches of one kernel, made again in the simulator.
struct Replay {
  std::string kernel;
  std::vector<std::uint64_t> positions;  // Of those launches among the real run's calls.
  Record run;
  // A read that changes the results if the memory holds other garbage.
  std::optional<event::Anomaly> uninitialised;
};

// A user's own program.
struct Inspection {
  Record real;
  std::vector<Replay> replays;
  std::optional<std::string> no_simulator;  // Why there can be none.
  bool has_begun_exit = false;              // Whatever became of the program after that.
};

}  // namespace tutor
