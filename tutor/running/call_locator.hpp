// Finds the source line of each call in a trace.
#pragma once

#include <map>
#include <mutex>

#include "tutor/running/settings.hpp"
#include "tutor/running/sources.hpp"
#include "tutor/running/trace.hpp"

namespace tutor {

// Runs of one program share nearly all their addresses, so addr2line is seldom needed again.
class CallLocator {
 public:
  // Safe from several threads at once. `folder` is for addr2line to run in.
  void locate(Trace& trace, const fs::path& executable, const Sources& sources,
              const fs::path& folder, const Executor& execute);

 private:
  std::mutex mutex_;
  std::map<std::string, Location> lines_;  // By address. No file if it is not in the sources.
};

}  // namespace tutor
