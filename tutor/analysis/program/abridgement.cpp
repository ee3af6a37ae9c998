#include "tutor/analysis/program/abridgement.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/analysis/kernel/sightings.hpp"

namespace tutor {
namespace {

using Names = std::set<std::string>;

// By kernel: the ranges and arguments of its first launches, in order.
std::map<std::string, std::vector<std::string>> launches_in(const Trace& trace) {
  constexpr size_t most = 64;
  std::map<std::string, std::vector<std::string>> all;
  for (const Call& call : trace.calls) {
    if (const Call* kernel = call.is_launch() ? trace.maker(call) : nullptr) {
      if (std::vector<std::string>& launches = all[kernel->get(field::name)];
          launches.size() < most) {
        launches.push_back(arguments_text(trace, call));
      }
    }
  }
  return all;
}

bool is_fault(const Sighting& sighting) {
  return sighting.what == Sight::message ||
         (sighting.what >= Sight::no_local_fence && sighting.what <= Sight::unsuited_sampler);
}

// Ending some work-items of a group early makes the others wait in vain.
bool may_come_of_cutting(const Sighting& sighting) {
  const std::vector<OclgrindEvent> events = parse_oclgrind_log(messages_of({sighting}));
  return events.empty() || events.front().type == OclgrindEvent::Type::divergence;
}

// Goes through the sightings, and keeps a launch's faults once it knows that they can be trusted.
class Sifter {
 public:
  Sifter(const Trace& simulated, const Trace& real)
      : simulated_(launches_in(simulated)), real_(launches_in(real)) {}

  void take(const Sighting& sighting) {
    is_cut_ = is_cut_ || sighting.what == Sight::cut_short;
    is_in_doubt_ = is_in_doubt_ || sighting.what == Sight::in_doubt;
    misled_host = misled_host || sighting.what == Sight::host_misled;
    if (!is_fault(sighting)) {
      kept.push_back(sighting);
    } else if (!is_cut_ || sighting.what != Sight::message || !may_come_of_cutting(sighting)) {
      pending_.push_back(sighting);
    }
    if (sighting.what == Sight::launch) {
      end_launch(sighting.kernel);
    }
  }

  void end_launch(const std::string& kernel) {
    const size_t turn = turns_[kernel]++;
    const bool is_as_real = turn < std::min(simulated_[kernel].size(), real_[kernel].size()) &&
                            simulated_[kernel][turn] == real_[kernel][turn];
    if (!is_in_doubt_ && (!misled_host || is_as_real)) {
      append(kept, pending_);
    } else if (turn == 0 && !kernel.empty()) {
      doubted.insert(kernel);
    }
    pending_.clear();
    is_cut_ = is_in_doubt_ = false;
  }

  std::vector<Sighting> kept;
  Names doubted;  // Kernels of which not even the first launch is trusted.
  bool misled_host = false;

 private:
  std::map<std::string, std::vector<std::string>> simulated_, real_;
  std::map<std::string, size_t> turns_;
  std::vector<Sighting> pending_;
  bool is_cut_ = false, is_in_doubt_ = false;
};

// A name may pass to another program's kernel, so each stretch between two sources stands alone.
Findings faults_among(const std::vector<Sighting>& sightings, Record run) {
  Findings faults;
  std::map<std::string, Sighting> sources;
  for (auto start = sightings.begin(), end = start; start != sightings.end(); start = end) {
    end = std::find_if(start + 1, sightings.end(),
                       [](const Sighting& any) { return any.what == Sight::source; });
    if (start->what == Sight::source) {
      sources[start->kernel] = *start;
    }
    run.sightings.assign(start, end);
    for (const auto& [kernel, source] : sources) {
      run.sightings.push_back(source);
    }
    run.events = parse_oclgrind_log(messages_of(run.sightings));
    for (const Finding& fault : find_kernel_faults(run)) {
      if (std::none_of(faults.begin(), faults.end(), [&](const Finding& earlier) {
            return earlier.cause == fault.cause && earlier.where.file == fault.where.file &&
                   earlier.where.line == fault.where.line;
          })) {
        faults.push_back(fault);
      }
    }
  }
  return faults;
}

std::vector<std::string> parts_left_out(const Record& run) {
  std::vector<std::string> parts;
  Names told;
  std::map<std::string, size_t> whole_launches;
  for (const Sighting& seen : run.sightings) {
    whole_launches[seen.kernel] += seen.what == Sight::launch ? 1 : 0;
    if (seen.what == Sight::abridged && told.insert(seen.kernel).second) {
      const size_t before = seen.offset == 0 ? whole_launches[seen.kernel] : 0;
      parts.push_back(cat(
          "Of ", seen.kernel, ", ",
          before > 0
              ? cat("the first ", before == 1 ? "launch" : cat(before, " launches"), " ran whole.")
          : seen.offset < seen.size ? cat(seen.offset, " of ", seen.size,
                                          " work-groups ran, those at the corners among them.")
                                    : std::string("long work-items ran in part.")));
    }
  }
  if (saw(run, Sight::beyond_race_window)) {
    parts.push_back(cat("Races in global memory were looked for in the first ",
                        simulator::race_window >> 10, " KiB of each buffer."));
  }
  return parts;
}

}  // namespace

Abridgement weigh_abridgement(const Record& simulated, const Trace& real) {
  Sifter sifter(simulated.trace, real);
  for (const Sighting& sighting : simulated.sightings) {
    sifter.take(sighting);
  }
  sifter.end_launch("");  // The run may have ended inside one.

  Abridgement result = {faults_among(sifter.kept, simulated), std::nullopt, sifter.misled_host};
  std::vector<std::string> parts = parts_left_out(simulated);
  if (!sifter.doubted.empty()) {
    parts.push_back(cat("Nothing is said of ",
                        join({sifter.doubted.begin(), sifter.doubted.end()}, ", "),
                        ": what it does may depend on results that were left out."));
  }
  if (!parts.empty()) {
    result.warning = {Kind::not_checked,
                      Cause::partly_simulated,
                      {simulated.sources.kernel.name, 0},
                      "The program was simulated in part, to keep that short. With a smaller "
                      "input, all of it is.",
                      {join(parts, " ")}};
  }
  return result;
}

}  // namespace tutor
