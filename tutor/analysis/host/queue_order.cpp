// What OpenCL promises about the order of commands, as opposed to what a driver happens to do.
#include <algorithm>

#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/host/uses.hpp"

namespace tutor {
namespace {

// Whether `earlier` is among the commands that this field of `later` covers.
bool covers(const Call& later, field::Numbers field, const Call& earlier) {
  const std::vector<std::uint64_t> pairs = later.get(field);
  for (size_t i = 0; i + 1 < pairs.size(); i += 2) {
    if (pairs[i] == earlier.get(field::lane) && pairs[i + 1] >= earlier.get(field::turn)) {
      return true;
    }
  }
  return false;
}

bool is_librarys(const Call& call) {
  return call.function == protocol::library_launch;
}

// A guess counts only against a copy of everything, or against a library.
bool conflict(const Use& a, const Use& b) {
  const bool is_sure = (a.is_exact && b.is_exact) || a.is_whole_copy || b.is_whole_copy ||
                       is_librarys(*a.call) || is_librarys(*b.call);
  return is_sure && (a.writes || b.writes) && a.overlaps(b);
}

Finding unordered(const Call& later, const Call& earlier) {
  Finding finding = {
      Kind::data_race, Cause::queues_not_ordered, later.where,
      cat("This ", later.function, " may start before the ", earlier.function,
          in_line(earlier.where, later.where), " has finished with the same buffer.")};
  if (is_librarys(earlier)) {
    finding.message = cat("This ", later.function,
                          " may start while OpenCV is still at work on the same buffer, for line ",
                          earlier.where.line, ".");
    finding.details = {"OpenCV has a queue of its own. Call cv::ocl::finish() first."};
  } else if (is_librarys(later)) {
    finding.where = earlier.where;
    finding.message = cat("OpenCV may start on line ", later.where.line, " before this ",
                          earlier.function, " has finished with the same buffer.");
    finding.details = {"OpenCV has a queue of its own. Call clFinish on yours first."};
  } else {
    finding.details = {
        cat(later.get(field::queue) == earlier.get(field::queue)
                ? "The queue is out of order, so only events and barriers order its commands."
                : "They are on different queues, and only events order those.",
            " Put the earlier command's event in this one's wait list.")};
  }
  return finding;
}

Findings find_missing_flush(const Trace& trace) {
  const Call* wait = trace.first([](const Call& call) { return call.has(field::unflushed); });
  const Call* held = wait == nullptr ? nullptr : trace.first([&](const Call& call) {
    return wait->get(field::unflushed) == std::vector{call.get(field::lane), call.get(field::turn)};
  });
  if (held == nullptr) {
    return {};
  }
  return {{Kind::data_race,
           Cause::not_flushed,
           held->where,
           cat("Another queue waits for this ", held->function,
               ", but its own queue is never flushed, so the ", wait->function,
               in_line(wait->where, held->where), " may wait for ever."),
           {"A driver may hold commands back until clFlush. A wait flushes only its own queue."}}};
}

}  // namespace

Findings find_unordered_commands(const Trace& trace, const Footprints& footprints) {
  constexpr size_t most_remembered = 512;
  // The host can order anything through a user event, unseen.
  if (!trace.is_whole() || trace.first_successful("clCreateUserEvent") != nullptr ||
      !trace.any([&](const Call& call) { return call.get(field::lane) > 1; })) {
    return {};
  }
  std::map<Use::Memory, std::vector<Use>> earlier_uses;
  for (const Use& use : uses_of_memory(trace, footprints)) {
    std::vector<Use>& earlier = earlier_uses[use.memory];
    const auto oldest = earlier.rbegin() + std::min(earlier.size(), most_remembered);
    const auto rival = std::find_if(earlier.rbegin(), oldest, [&](const Use& other) {
      return other.call != use.call && conflict(use, other) &&
             !covers(*use.call, field::follows, *other.call);
    });
    if (rival != oldest) {
      return {unordered(*use.call, *rival->call)};
    }
    earlier.push_back(use);
  }
  return find_missing_flush(trace);
}

Finding not_waited_for(const Call& download) {
  return {Kind::unfinished_read,
          Cause::not_waited_for,
          download.where,
          cat("This ", download.function,
              " does not block, and the program goes on without waiting for it."),
          {"Pass CL_TRUE, or call clFinish or clWaitForEvents before using the data. clFlush does "
           "not wait."}};
}

bool overlaps_commands(const Trace& trace) {
  const Call* under_way = nullptr;
  for (const Call& call : trace.calls) {
    if (call.is_upload() && under_way != nullptr && !covers(call, field::waited, *under_way) &&
        trace.last_launch()->position > call.position) {
      return true;
    }
    under_way =
        (call.is_launch() || (call.is_download() && under_way != nullptr)) && call.succeeded()
            ? &call
            : under_way;
  }
  return false;
}

}  // namespace tutor
