#include "tutor/probes/simulator/channel.hpp"

#include <cstdlib>
#include <fstream>
#include <mutex>

namespace tutor::simulator {
namespace {

std::mutex events_mutex;
std::ofstream* events = nullptr;

}  // namespace

// Nothing here is ever destroyed, as a program may release its context in a static object's
// destructor.
const Options& options() {
  static const auto* const given =
      new Options(parse_records<Options>(std::getenv(options_variable)).at(0));
  return *given;
}

void open_events() {
  const std::lock_guard lock(events_mutex);
  delete events;
  events = new std::ofstream(options().events_path, std::ios::app);
}

void report(const Event& event) {
  const std::lock_guard lock(events_mutex);
  *events << to_record(event) << std::flush;
}

}  // namespace tutor::simulator
