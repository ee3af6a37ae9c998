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
  // Both are safe from several threads at once. `folder` is for addr2line to run in.
  // For an exercise, whose code is all in its executable and its sources.
  void locate(Trace& trace, const fs::path& executable, const Sources& sources,
              const fs::path& folder, const Executor& execute);
  // For a user's program. The files that its lines stand in are added to the sources.
  void discover(Trace& trace, Sources& sources, const fs::path& folder, const Executor& execute);

 private:
  using Frame = std::pair<std::string, std::uint64_t>;  // A file of code, and an address in it.
  using Finder = std::function<const SourceFile*(const fs::path&)>;

  void look_up(const std::string& binary, const std::vector<std::uint64_t>& addresses,
               bool may_be_dwarf_5, const fs::path& folder, const Executor& execute);
  void place_calls(Trace& trace, const fs::path& executable, const std::string& host,
                   const Finder& find, const fs::path& folder, const Executor& execute);

  std::mutex mutex_;
  // With full paths. Several where functions were inlined, the innermost first.
  std::map<Frame, std::vector<Location>> lines_;
};

}  // namespace tutor
