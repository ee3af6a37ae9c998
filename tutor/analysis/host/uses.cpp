#include "tutor/analysis/host/uses.hpp"

#include <algorithm>
#include <deque>

namespace tutor {
namespace {

// Of all the memory that `user` names in this field.
Use use_of(const Trace& trace, const Call& command, const Call& user, field::Number field) {
  const Call* made = trace.maker(user, field);
  const bool is_read_only = made != nullptr && (made->get(field::flags) & CL_MEM_READ_ONLY) != 0;
  if (made != nullptr && made->function == "clCreateSubBuffer") {
    const std::uint64_t start = made->get(field::offset);
    return {&command,
            {made->get(field::object), trace.maker(*made)},
            !is_read_only,
            {{start, start + made->get(field::size)}}};
  }
  return {&command, {user.get(field), made}, !is_read_only};
}

// The same memory, in ranges that count from its start. What lies beyond its end is another's.
Use part_of(Use use, bool writes, const std::vector<Use::Range>& ranges) {
  const auto [origin, end] = use.ranges.front();
  use.ranges.clear();
  for (const auto& [from, to] : ranges) {
    if (origin + from < end) {
      use.ranges.emplace_back(origin + from, std::min(origin + to, end));
    }
  }
  use.writes = writes;
  use.is_exact = true;
  return use;
}

// Of a field::rectangle: its first rows, joined where they touch.
std::vector<Use::Range> rows_of(const std::vector<std::uint64_t>& shape) {
  constexpr std::uint64_t most_rows = 4096;
  std::vector<Use::Range> rows;
  for (std::uint64_t row = 0; shape.size() == 6 && row < std::min(shape[2] * shape[3], most_rows);
       ++row) {
    const std::uint64_t start = shape[0] + row % shape[2] * shape[4] + row / shape[2] * shape[5];
    if (rows.empty() || rows.back().second != start) {
      rows.emplace_back(start, start);
    }
    rows.back().second += shape[1];
  }
  return rows;
}

// The fields that name one end of a transfer.
struct End {
  field::Number memory, offset;
  field::Numbers rectangle;
};

// A part of an image is left out: another command may be at work beside it.
void add_transfer(const Trace& trace, const Call& call, const End& end, bool writes,
                  std::vector<Use>& uses) {
  Use use = use_of(trace, call, call, end.memory);
  const Call* made = use.memory.second;
  if (call.has(field::size) || call.has(end.rectangle)) {
    const std::uint64_t start = call.get(end.offset);
    use = part_of(use, writes,
                  call.has(field::size)
                      ? std::vector<Use::Range>{{start, start + call.get(field::size)}}
                      : rows_of(call.get(end.rectangle)));
    use.is_whole_copy =
        made != nullptr && use.ranges == std::vector<Use::Range>{{0, made->get(field::size)}};
    uses.push_back(use);
  } else if (made != nullptr && call.has(field::region) &&
             call.get(field::region) == made->get(field::extent)) {
    use.writes = writes;
    use.is_exact = use.is_whole_copy = true;
    uses.push_back(use);
  }
}

void add_launch(const Trace& trace, const Call& call, const Footprints& footprints,
                std::vector<Use>& uses) {
  const auto seen = footprints.find(call.position);
  for (const Parameter& parameter : trace.parameters(call)) {
    if (!parameter.is_memory() || parameter.set == nullptr ||
        parameter.set->get(field::value) == 0) {
      continue;
    }
    const Use all = use_of(trace, call, *parameter.set, field::value);
    if (seen == footprints.end()) {
      uses.push_back(all);
      continue;
    }
    for (const bool writes : {false, true}) {
      std::vector<Use::Range> ranges;
      for (const event::Footprint& part : seen->second) {
        if (part.argument == parameter.index && part.writes == writes) {
          ranges.emplace_back(part.offset, part.offset + part.size);
        }
      }
      uses.push_back(part_of(all, writes, ranges));
    }
  }
}

}  // namespace

bool Use::overlaps(const Use& other) const {
  auto own = ranges.begin();
  auto others = other.ranges.begin();
  while (own != ranges.end() && others != other.ranges.end()) {
    if (own->first < others->second && others->first < own->second) {
      return true;
    }
    ++(own->second <= others->second ? own : others);
  }
  return false;
}

Footprints footprints_of(const Record& simulated) {
  std::map<std::string, std::deque<std::uint64_t>> unmatched;  // Each kernel's launch calls.
  for (const Call& call : simulated.trace.calls) {
    if (call.is_launch() && !call.failed()) {
      unmatched[simulated.trace.kernel_name(call)].push_back(call.position);
    }
  }
  Footprints all;
  std::map<std::uint64_t, std::uint64_t> positions;
  for (const event::LaunchEnd* end : simulated.all<event::LaunchEnd>()) {
    if (std::deque<std::uint64_t>& calls = unmatched[end->site.kernel]; !calls.empty()) {
      positions[end->site.launch] = calls.front();
      all.try_emplace(calls.front());
      calls.pop_front();
    }
  }
  for (const event::Footprint* part : simulated.all<event::Footprint>()) {
    all[positions[part->launch]].push_back(*part);
  }
  return all;
}

std::vector<Use> uses_of_memory(const Trace& trace, const Footprints& footprints) {
  std::vector<Use> uses;
  for (const Call& call : trace.calls) {
    if (!call.succeeded() || !call.has(field::lane)) {
      continue;
    }
    if (call.is_launch()) {
      add_launch(trace, call, footprints, uses);
    } else if (call.has(field::object)) {
      const bool writes = call.has(field::map_flags) ? call.get(field::map_flags) != CL_MAP_READ
                                                     : !call.is_download();
      add_transfer(trace, call, {field::object, field::offset, field::rectangle}, writes, uses);
    }
    if (call.has(field::copied_from)) {
      add_transfer(trace, call, {field::copied_from, field::copied_offset, field::copied_rectangle},
                   false, uses);
    }
    for (const std::uint64_t handle : call.get(field::buffers)) {
      uses.push_back({&call, {handle, nullptr}, true});
    }
  }
  return uses;
}

}  // namespace tutor
