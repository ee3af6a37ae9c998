#include "tutor/base/machine_fault.hpp"

#include <sys/statvfs.h>

#include <csignal>
#include <cstring>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

bool has_less_room(const fs::path& folder, std::uintmax_t bytes) {
  struct statvfs disk = {};
  return statvfs(folder.c_str(), &disk) == 0 && disk.f_blocks > 0 &&
         (disk.f_bavail * disk.f_frsize < bytes || (disk.f_files > 0 && disk.f_favail == 0));
}

// Where PoCL keeps the kernels that it has compiled.
fs::path driver_cache() {
  for (const auto& [name, inside] :
       {std::pair("POCL_CACHE_DIR", ""), {"XDG_CACHE_HOME", ""}, {"HOME", ".cache"}}) {
    if (const std::string folder = variable(name); !folder.empty()) {
      return fs::path(folder) / inside;
    }
  }
  return {};
}

}  // namespace

void require_fair_run(const ProcessResult& result, const std::vector<fs::path>& folders) {
  if (result.ending != Ending::exited && result.ending != Ending::signalled) {
    return;  // It reached one of our limits.
  }
  if (result.ending == Ending::signalled && (result.code == SIGKILL || result.code == SIGTERM ||
                                             result.code == SIGINT || result.code == SIGHUP)) {
    throw MachineFault(cat("a process was ended from outside (", strsignal(result.code),
                           "), as when the machine runs out of memory"));
  }
  // A compiler that fails removes its half-written files, so the disk no longer looks quite full.
  const std::uintmax_t needed = result.succeeded() ? 64 << 10 : 16 << 20;
  for (const fs::path& folder : folders) {
    if (has_less_room(folder, needed)) {
      throw MachineFault(cat("the disk that holds ", folder.string(), " is full"));
    }
  }
  // What befell a compiler's or a driver's own children is known only from what they print.
  for (const char* sign :
       {"No space left on device", "Disk quota exceeded", "Killed signal terminated program",
        "Terminated signal terminated program", "terminated with signal 9",
        "unable to execute command: Killed"}) {
    if (!result.succeeded() && contains(result.err, sign)) {
      throw MachineFault(cat("the machine ran short of disk or memory (", sign, ")"));
    }
  }
}

ProcessResult run_fairly(const Command& command) {
  ProcessResult result = run_process(command);
  require_fair_run(result, {command.folder, driver_cache()});
  return result;
}

}  // namespace tutor
