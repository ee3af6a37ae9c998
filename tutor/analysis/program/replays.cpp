#include "tutor/analysis/program/replays.hpp"

#include <algorithm>
#include <set>

#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/kernel/events.hpp"
#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/probes/saved_launch.hpp"
#include "tutor/report/profile_text.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

bool is_accepted(const Record& run, const KernelError& error) {
  return error.type == KernelError::Type::race &&
         std::any_of(error.accesses.begin(), error.accesses.end(), [&](const Access& access) {
           const Location where = locate(run, error.kernel, access);
           const SourceFile* file = run.sources.find(where.file);
           return file != nullptr && contains(line_text(file->text, where.line), deliberate_race);
         });
}

// Work-items that the sampler has stopped miss their barriers.
bool comes_of_sampling(const Record& run, const KernelError& error) {
  const std::vector<const event::Sample*> samples = run.all<event::Sample>();
  return error.type == KernelError::Type::divergence &&
         std::any_of(samples.begin(), samples.end(), [&](const event::Sample* sample) {
           return sample->launch == error.launch && sample->stopped_at;
         });
}

Findings faults_of(const Replay& replay) {
  Record run = replay.run;
  const auto is_excused = [&](const KernelError& error) {
    return is_accepted(replay.run, error) || comes_of_sampling(replay.run, error);
  };
  run.errors.erase(std::remove_if(run.errors.begin(), run.errors.end(), is_excused),
                   run.errors.end());
  Findings faults = find_kernel_faults(run);
  // A race or a bad access would explain such a read, too.
  if (replay.uninitialised && faults.empty()) {
    faults.push_back(explain_anomaly(run, *replay.uninitialised));
    faults.back().details = {"The launch gives other results if that memory holds other garbage."};
  }
  for (Finding& fault : faults) {
    WorkItem culprit = fault.culprit.value_or(WorkItem{replay.kernel});
    culprit.launch = replay.positions[std::min(culprit.launch, replay.positions.size() - 1)];
    fault.culprit = culprit;
  }
  return faults;
}

// Where the real run made the replay's launch number so-and-so.
Location launch_place(const Replay& replay, const Record& real, std::uint64_t launch) {
  const Call* call = real.trace.at(replay.positions.at(launch - 1));
  return call != nullptr ? call->where : Location{real.sources.host.name, 0};
}

Findings warnings_of(const Replay& replay, const Record& real) {
  Findings warnings;
  if (const auto absent = replay.run.all<event::AbsentDimension>(); !absent.empty()) {
    const event::AbsentDimension& first = *absent.front();
    const Location asked = locate(replay.run, first.site);
    warnings.push_back(
        {Kind::suspicious,
         first.dimension == 1 ? Cause::range_is_1d : Cause::dimensions,
         launch_place(replay, real, first.site.launch),
         cat(replay.kernel, " asks for its id in dimension ", first.dimension, ", at ", asked.file,
             ":", asked.line, ". This launch has no such dimension, so that id is always 0."),
         {"Dimensions count from 0. Is the third argument of clEnqueueNDRangeKernel too small?"}});
  }
  for (const event::LaunchEnd* end : replay.run.all<event::LaunchEnd>()) {
    if (end->local_bytes > promised_local_bytes) {
      warnings.push_back({Kind::not_portable, Cause::much_local_memory,
                          launch_place(replay, real, end->site.launch),
                          cat(replay.kernel, " uses ", bytes_text(end->local_bytes),
                              " of local memory. OpenCL promises only ",
                              bytes_text(promised_local_bytes), ", and GPUs have 32 to 64 KiB.")});
      break;
    }
  }
  return warnings;
}

std::string samples_text(const Replay& replay) {
  const std::vector<const event::Sample*> samples = replay.run.all<event::Sample>();
  if (samples.empty()) {
    return "";
  }
  const event::Sample& first = *samples.front();
  const std::string what =
      first.groups_run < first.groups
          ? cat(grouped(first.groups_run), " of ", grouped(first.groups),
                " work-groups ran, those at the corners among them",
                first.stopped_at ? ", and long work-items were stopped early." : ".")
          : "long work-items were stopped early.";
  return replay.positions.size() == 1
             ? cat("Of ", replay.kernel, ", ", what)
             : cat("Of ", replay.kernel, ", ", samples.size(), " of ", replay.positions.size(),
                   " replayed launches ran in part. In the first of them, ", what);
}

}  // namespace

Findings find_replayed_faults(const Inspection& runs) {
  Findings findings;
  // A program that is built several times, or a helper of several kernels, has its fault once.
  std::set<std::tuple<Cause, std::string, int>> told;
  for (const Replay& replay : runs.replays) {
    Findings own = faults_of(replay);
    append(own, warnings_of(replay, runs.real));
    std::copy_if(own.begin(), own.end(), std::back_inserter(findings), [&](const Finding& finding) {
      return told.emplace(finding.cause, finding.where.file, finding.where.line).second ||
             finding.where.line == 0;
    });
  }
  return findings;
}

Footprints replayed_footprints(const Inspection& runs) {
  Footprints all;
  std::set<std::string> replayed;
  for (const Replay& replay : runs.replays) {
    for (const event::Footprint* part : replay.run.all<event::Footprint>()) {
      all[replay.positions.at(part->launch - 1)].push_back(*part);
      replayed.insert(replay.kernel);
    }
  }
  // The later launches of such a kernel are not guessed at: its first ones have shown enough.
  for (const Call& call : runs.real.trace.calls) {
    if (call.is_launch() && replayed.count(runs.real.trace.kernel_name(call)) != 0) {
      all.try_emplace(call.position);
    }
  }
  return all;
}

std::optional<std::string> why_replay_failed(const Replay& replay) {
  const Record& run = replay.run;
  const Call* failed = call_to_blame(run.trace);
  if (failed != nullptr && failed->has(field::log)) {
    const std::optional<Diagnostic> error = first_diagnostic(failed->get(field::log), "error");
    return cat("Oclgrind, an OpenCL 1.2 device, cannot build it",
               error ? ": " + excerpt(error->message) : "", ".");
  }
  const std::optional<SkipReason> reason = find_skip_reason(run);
  if (!reason) {
    return std::nullopt;
  }
  return run.process.ending == Ending::signalled ? "Oclgrind crashes on it." : reason->text;
}

Omissions omissions_of(const Trace& real) {
  std::map<std::pair<capture::Omission, std::string>, size_t> omitted;
  std::map<std::string, size_t> launches;
  for (const Call& call : real.calls) {
    if (call.is_launch() && !call.failed()) {
      ++launches[real.kernel_name(call)];
      ++omitted[{static_cast<capture::Omission>(call.get(field::omission)),
                 real.kernel_name(call)}];
    }
  }
  Omissions all;
  for (const auto& [what, count] : omitted) {
    const auto& [omission, kernel] = what;
    const std::string which =
        count == launches[kernel]
            ? cat("No launch of ", kernel, " was saved")
            : cat(grouped(count), " of ", grouped(launches[kernel]), " launches of ", kernel,
                  count == 1 ? " was" : " were", " not saved");
    if (omission == capture::Omission::limit) {
      all.over_limit.push_back(which + ": a limit on saving was reached.");
    } else if (omission == capture::Omission::no_room) {
      all.impossible.push_back(which + ": there was no room. Set TMPDIR to a larger disk.");
    } else if (omission == capture::Omission::no_source) {
      all.impossible.push_back(which +
                               ": its program was made from a binary. Build it from its source; if "
                               "the program keeps a cache of binaries, switch that off.");
    } else if (omission == capture::Omission::unknown_argument) {
      all.impossible.push_back(which +
                               ": an argument is released, or is shared virtual memory. Pass it a "
                               "buffer that is still in use.");
    }
  }
  return all;
}

Findings find_unchecked_launches(const Inspection& runs) {
  Omissions left_out = omissions_of(runs.real.trace);
  for (const Replay& replay : runs.replays) {
    if (const std::optional<std::string> why = why_replay_failed(replay)) {
      left_out.impossible.push_back(cat(replay.kernel, " could not be replayed. ", *why));
    } else if (const std::string samples = samples_text(replay); !samples.empty()) {
      left_out.over_limit.push_back(samples);
    }
  }
  const Location where = {runs.real.sources.kernel.name, 0};
  Findings warnings;
  if (!left_out.impossible.empty()) {
    warnings.push_back({Kind::not_checked, Cause::memory_not_checked, where,
                        "Memory accesses and races were not checked in every kernel.",
                        left_out.impossible});
  }
  if (!left_out.over_limit.empty()) {
    warnings.push_back({Kind::not_checked, Cause::partly_simulated, where,
                        "The program was simulated in part, to keep that short. A smaller input, "
                        "or --effort 10, gets more of it checked.",
                        left_out.over_limit});
  }
  return warnings;
}

}  // namespace tutor
