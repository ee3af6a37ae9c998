#include <algorithm>
#include <cstring>

#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/profile/profile.hpp"
#include "tutor/probes/simulator/protocol.hpp"
#include "tutor/report/profile_text.hpp"

namespace tutor {
namespace {

const LaunchProfile* first_launch(const Record& run, bool (*test)(const LaunchProfile&)) {
  const std::vector<LaunchProfile>& launches = run.profile.launches;
  const auto found = std::find_if(launches.begin(), launches.end(), test);
  return found == launches.end() ? nullptr : &*found;
}

std::string ending_text(const ProcessResult& process, int timeout_seconds) {
  switch (process.ending) {
    case Ending::exited:
      return cat("The program exited with code ", process.code, ".");
    case Ending::signalled:
      return cat("The program crashed: ", strsignal(process.code), ".");
    case Ending::timed_out:
      return cat("The program did not end within ", count_of(timeout_seconds, "second"),
                 ", and was stopped. If it does not hang, give it a smaller input or a longer "
                 "--timeout.");
    case Ending::printed_too_much:
      return "The program printed without end, and was stopped.";
    default:
      return "The program used too much memory or disk, and was stopped. Give it a smaller input.";
  }
}

// Oclgrind's message, without the instruction in LLVM's words.
std::string fault_text(const LaunchProfile& launch, const std::string& kernel_file) {
  std::vector<std::string> kept;
  for (const std::string& line : split(launch.fault, '\n')) {
    if (!contains(line, "!dbg") && !trim(line).empty()) {
      kept.push_back(replace_all(trim(line), simulator::main_source, kernel_file));
    }
  }
  return join(kept, "\n");
}

void explain_failure(const Record& run, int timeout_seconds, ProfileReport& report) {
  const bool sampled = first_launch(run, [](const auto& any) { return any.sampled(); }) != nullptr;
  const std::string kernel_file =
      run.sources.kernel.name.empty() ? "the kernel source" : run.sources.kernel.name;
  if (run.open_task) {
    const SourceFile& file = *run.sources.find(run.open_task->where.file);
    report.failure =
        cat(file.shown_name(), ":", run.open_task->where.line, ": to do: ", run.open_task->text);
  } else if (const auto* faulty =
                 first_launch(run, [](const auto& any) { return !any.fault.empty(); })) {
    report.failure = cat(faulty->abandoned ? "Oclgrind could not run the kernel "
                                           : "There is an error in the kernel ",
                         faulty->kernel, ", so its counts mean little.");
    report.log = fault_text(*faulty, kernel_file);
  } else if (const auto* cut = first_launch(run, [](const auto& any) { return any.cut_short; })) {
    report.failure =
        cat("A work-group of ", cut->kernel,
            " did not end within millions of instructions, and was stopped: the kernel "
            "hangs in an endless loop, or each work-item has very much to do. The "
            "counts cover only the part that ran. A smaller input gives them all.");
  } else if (run.process.ending == Ending::exited && run.process.code != 0 && sampled) {
    report.notes.push_back(cat(ending_text(run.process, timeout_seconds),
                               " If it checks its results, that is because of the sampling."));
  } else if (!run.process.succeeded() || run.profile.launches.empty()) {
    report.failure =
        run.process.succeeded()
            ? "The program ended without launching a kernel, so there is nothing to profile."
            : cat(ending_text(run.process, timeout_seconds),
                  run.profile.launches.empty() ? " It had launched no kernel." : "",
                  sampled ? " The cause may be the sampling, which leaves results incomplete."
                          : "");
    report.log = replace_all(run.process.err.empty() ? run.process.out : run.process.err,
                             cat(simulator::main_source, ":"), kernel_file + ":");
  }
  report.failure = printable(report.failure);
  report.log = printable(excerpt(report.log));
}

void add_notes(const Record& run, std::vector<std::string>& notes) {
  const auto* sampled = first_launch(run, [](const auto& any) { return any.sampled(); });
  if (sampled != nullptr && sampled != &run.profile.launches.back()) {
    notes.emplace_back(
        "A sampled launch leaves its results incomplete. Where a later launch's addresses or "
        "branches depend on them, its counts may be off.");
  }
  if (first_launch(run, [](const auto& any) { return any.total().image_requests != 0; })) {
    notes.emplace_back(
        "Images are not modelled: their reads and writes are counted, but not "
        "their sectors or bytes.");
  }
  if (const auto* large = first_launch(
          run, [](const auto& any) { return any.local_bytes > gpu::group_local_bytes; })) {
    notes.push_back(cat(large->kernel, " uses ", bytes_text(large->local_bytes),
                        " of local memory. NVIDIA's OpenCL driver offers ",
                        bytes_text(gpu::group_local_bytes), "."));
  }
  if (!run.profile.is_optimised) {
    notes.emplace_back(
        "Oclgrind could not run the optimised kernels, so these counts include loads and "
        "instructions that a compiler would remove.");
  }
}

}  // namespace

ProfileReport report_profile(const Record& run, int timeout_seconds) {
  ProfileReport report = {"", "", run.profile};
  for (const LaunchProfile& launch : run.profile.launches) {
    report.assessments.push_back(assess(launch));
  }
  explain_failure(run, timeout_seconds, report);
  add_notes(run, report.notes);
  return report;
}

}  // namespace tutor
