#include <algorithm>
#include <cstring>

#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/profile/profile.hpp"
#include "tutor/analysis/program/inspection.hpp"
#include "tutor/analysis/program/replays.hpp"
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
  const std::string& kernel_file = run.sources.kernel.name;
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
  } else if (!run.process.succeeded() || run.profile.launches.empty()) {
    report.failure =
        run.process.succeeded()
            ? "The program ended without launching a kernel, so there is nothing to profile."
            : cat(ending_text(run.process, timeout_seconds),
                  run.profile.launches.empty() ? " It had launched no kernel." : "");
    report.log = replace_all(run.process.err.empty() ? run.process.out : run.process.err,
                             cat(simulator::main_source, ":"), kernel_file + ":");
  }
  report.failure = printable(report.failure);
  report.log = printable(excerpt(report.log));
}

void add_notes(const Record& run, std::vector<std::string>& notes) {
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

ProfileReport assessed(const Record& run, int timeout_seconds) {
  ProfileReport report = {"", "", run.profile};
  for (const LaunchProfile& launch : run.profile.launches) {
    report.assessments.push_back(assess(launch));
  }
  report.transfers = transfers_of(run.trace);
  explain_failure(run, timeout_seconds, report);
  add_notes(run, report.notes);
  return report;
}

// By the positions of their calls. Each that was not replayed takes after its kernel's last that
// was.
std::map<std::uint64_t, LaunchEntry> with_estimates(std::map<std::uint64_t, LaunchEntry> entries,
                                                    const Record& real) {
  std::map<std::string, size_t> latest;
  for (const Call& call : real.trace.calls) {
    const std::string kernel = call.is_launch() ? real.trace.kernel_name(call) : "";
    if (const auto replayed = entries.find(call.position); replayed != entries.end()) {
      latest[kernel] = replayed->second.profile;
    } else if (call.get(field::omission) != 0 && call.succeeded() && latest.count(kernel) != 0) {
      const std::vector<std::uint64_t> sides = call.get(field::global);
      Extent range = {1, 1, 1};
      std::copy_n(sides.begin(), std::min(sides.size(), range.size()), range.begin());
      const Count items = std::max<Count>(real.profile.launches[latest[kernel]].items(), 1);
      entries[call.position] = {latest[kernel], range, 1.0 * volume(range) / items};
    }
  }
  return entries;
}

}  // namespace

ProfileReport report_profile(const Record& run, int timeout_seconds) {
  ProfileReport report = assessed(run, timeout_seconds);
  for (size_t i = 0; i < report.assessments.size(); ++i) {
    report.entries.push_back({i});
  }
  return report;
}

ProfileReport report_profile(const Inspection& runs, int timeout_seconds) {
  Record real = runs.real;
  std::map<std::uint64_t, LaunchEntry> entries;
  Omissions left_out = omissions_of(real.trace);
  for (const Replay& replay : runs.replays) {
    const Profile& own = replay.run.profile;
    for (size_t i = 0; i < std::min(own.launches.size(), replay.positions.size()); ++i) {
      entries[replay.positions[i]] = {real.profile.launches.size()};
      real.profile.launches.push_back(own.launches[i]);
    }
    real.profile.files.insert(own.files.begin(), own.files.end());
    real.profile.is_optimised = real.profile.is_optimised && own.is_optimised;
    if (own.launches.size() < replay.positions.size()) {
      left_out.impossible.push_back(
          cat(replay.kernel, " could not be replayed. ", why_replay_failed(replay).value_or("")));
    }
  }
  ProfileReport report = assessed(real, timeout_seconds);
  for (const auto& [position, entry] : with_estimates(entries, real)) {
    report.entries.push_back(entry);
  }
  for (const std::string& sentence : left_out.over_limit) {
    report.notes.push_back(
        sentence +
        " A launch that was not saved is counted like its kernel's last that was, if "
        "any. --effort 10 saves more.");
  }
  append(report.notes, left_out.impossible);
  if (!real.trace.is_complete && !real.trace.calls.empty()) {
    report.notes.push_back(cat("The totals cover only the first ", grouped(real.trace.calls.size()),
                               " OpenCL calls."));
  }
  // Where nothing was counted, what the calls show says more than how the program ended.
  const Findings failed = entries.empty() ? find_failure(real, timeout_seconds) : Findings();
  if (entries.empty() && !report.notes.empty()) {
    report.failure = "No launch could be replayed.";
    report.log = printable(join(report.notes, "\n"));
  } else if (!failed.empty() && failed[0].kind < Kind::crash) {
    report.log = printable(cat(failed[0].where.file,
                               failed[0].where.line == 0 ? "" : cat(":", failed[0].where.line),
                               ": ", failed[0].message));
  }
  std::transform(report.notes.begin(), report.notes.end(), report.notes.begin(), printable);
  return report;
}

}  // namespace tutor
