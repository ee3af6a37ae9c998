#include "tutor/analysis/host/uses.hpp"

#include <algorithm>
#include <deque>

#include "tutor/analysis/kernel/sightings.hpp"

namespace tutor {
namespace {

// Of all the memory that `user` names in this field. `start` is where a sub-buffer begins.
Use use_of(const Trace& trace, const Call& command, const Call& user, field::Number field) {
  const Call* made = trace.maker(user, field);
  const bool is_read_only = made != nullptr && (made->get(field::flags) & CL_MEM_READ_ONLY) != 0;
  if (made != nullptr && made->function == "clCreateSubBuffer") {
    const std::uint64_t start = made->get(field::offset);
    return {&command,
            {made->get(field::object), trace.maker(*made)},
            !is_read_only,
            start,
            start + made->get(field::size)};
  }
  return {&command, {user.get(field), made}, !is_read_only};
}

// A part of an image, or a rectangle, is left out: another command may be at work beside it.
void add_transfer(const Trace& trace, const Call& call, field::Number memory, field::Number offset,
                  bool writes, std::vector<Use>& uses) {
  Use use = use_of(trace, call, call, memory);
  const Call* made = use.memory.second;
  use.writes = writes;
  use.is_exact = true;
  if (call.has(field::size)) {
    use.start += call.get(offset);
    use.end = use.start + call.get(field::size);
    use.is_whole_copy = made != nullptr && call.get(field::size) == made->get(field::size);
  } else {
    use.is_whole_copy = made != nullptr && call.has(field::region) &&
                        call.get(field::region) == made->get(field::extent);
  }
  if (call.has(field::size) || use.is_whole_copy) {
    uses.push_back(use);
  }
}

using Footprint = std::vector<const Sighting*>;

// Each kernel's, in the order of its launches.
std::map<std::string, std::deque<Footprint>> footprints_of(const Record& run) {
  std::map<std::string, std::deque<Footprint>> all;
  for (const Sighting& seen : run.sightings) {
    if (seen.what == Sight::launch) {
      all[seen.kernel].emplace_back();
    } else if ((seen.what == Sight::range_read || seen.what == Sight::range_written) &&
               !all[seen.kernel].empty()) {
      all[seen.kernel].back().push_back(&seen);
    }
  }
  return all;
}

void add_launch(const Trace& trace, const Call& call, const Footprint* footprint,
                std::vector<Use>& uses) {
  for (const Parameter& parameter : trace.parameters(call)) {
    if (!parameter.is_memory() || parameter.set == nullptr ||
        parameter.set->get(field::value) == 0) {
      continue;
    }
    const Use all = use_of(trace, call, *parameter.set, field::value);
    for (const Sighting* range : footprint != nullptr ? *footprint : Footprint()) {
      if (range->buffer == parameter.index) {
        uses.push_back({&call, all.memory, range->what == Sight::range_written, range->offset,
                        range->offset + range->size, true});
      }
    }
    if (footprint == nullptr) {
      uses.push_back(all);
    }
  }
}

}  // namespace

std::vector<Use> uses_of_memory(const Record& run) {
  const Trace& trace = run.trace;
  auto footprints = footprints_of(run);
  std::vector<Use> uses;
  for (const Call& call : trace.calls) {
    if (!call.succeeded() || !call.has(field::lane) || call.has(field::map_flags)) {
      continue;
    }
    if (call.is_launch()) {
      const Call* kernel = trace.maker(call);
      std::deque<Footprint>& seen = footprints[kernel != nullptr ? kernel->get(field::name) : ""];
      add_launch(trace, call, seen.empty() ? nullptr : &seen.front(), uses);
      seen.erase(seen.begin(), seen.begin() + std::min<size_t>(seen.size(), 1));
    } else if (call.has(field::object)) {
      add_transfer(trace, call, field::object, field::offset, !call.is_download(), uses);
    }
    if (call.has(field::copied_from)) {
      add_transfer(trace, call, field::copied_from, field::copied_offset, false, uses);
    }
    for (const std::uint64_t handle : call.get(field::buffers)) {
      uses.push_back({&call, {handle, nullptr}, true});
    }
  }
  return uses;
}

}  // namespace tutor
