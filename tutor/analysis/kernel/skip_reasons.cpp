// Why Oclgrind did not see all of a program's kernels run, and whose doing that is.
#include <algorithm>

#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/kernel/kernel.hpp"

namespace tutor {
namespace {

// Oclgrind can crash over a release in a static object's destructor, having seen all it needs to.
bool crashed_tidying_up(const Record& run) {
  const std::vector<Call>& calls = run.trace.calls;
  const auto last =
      std::find_if(calls.rbegin(), calls.rend(), [](const Call& call) { return !call.is_crash(); });
  return run.process.ending == Ending::signalled && last != calls.rend() && last->is_release() &&
         run.trace.any([](const Call& call) { return call.is_download(); });
}

std::string in_one_line(const std::string& text) {
  return trim(replace_all(excerpt(text).substr(0, 300), "\n", " "));
}

}  // namespace

std::optional<SkipReason> find_skip_reason(const Record& simulated) {
  const ProcessResult& process = simulated.process;
  if (process.ending == Ending::timed_out || process.ending == Ending::cancelled) {
    return SkipReason{"Oclgrind took too long over the program."};
  }
  for (const KernelError& error : simulated.errors) {
    if (error.type == KernelError::Type::gave_up) {
      return SkipReason{"Oclgrind could not run the kernel. " + in_one_line(error.text)};
    }
  }
  if (process.succeeded() || crashed_tidying_up(simulated)) {
    return std::nullopt;
  }
  // A crash may be the tool's. A program that got as far as OpenCL and gave up has done so itself.
  if (process.ending != Ending::exited || simulated.trace.calls.empty()) {
    return SkipReason{trim("Oclgrind could not run the program. " + in_one_line(process.err))};
  }
  const Findings failed = find_failed_call(simulated);
  if (failed.empty()) {
    return SkipReason{"On Oclgrind, an OpenCL 1.2 device, it gives up: " + in_one_line(process.err),
                      true};
  }
  return SkipReason{"On Oclgrind, an OpenCL 1.2 device, it fails: " + failed.front().message, true,
                    failed.front().where};
}

}  // namespace tutor
