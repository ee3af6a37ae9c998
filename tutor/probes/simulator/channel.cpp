#include "tutor/probes/simulator/channel.hpp"

#include <cstdlib>
#include <fstream>
#include <mutex>

namespace tutor::simulator {

// Neither is ever destroyed, as a program may release its context in a static object's destructor.
const Options& options() {
  static const auto* const given =
      new Options(parse_records<Options>(std::getenv(options_variable)).at(0));
  return *given;
}

void report(const Event& event) {
  static auto* const file = new std::ofstream(options().events_path, std::ios::app);
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  *file << to_record(event) << std::flush;
}

}  // namespace tutor::simulator
