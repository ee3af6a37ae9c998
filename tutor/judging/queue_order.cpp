#include "tutor/judging/queue_order.hpp"

#include <map>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

// Whether `earlier` must have finished before `later` starts.
bool follows(const Call& later, const Call& earlier) {
  const std::vector<std::uint64_t> pairs = later.numbers("follows");
  for (size_t i = 0; i + 1 < pairs.size(); i += 2) {
    if (pairs[i] == earlier.number("queue") && pairs[i + 1] >= earlier.number("turn")) {
      return true;
    }
  }
  return false;
}

// A copy of a part is left alone: the kernel may be at work on another part.
bool copies_all_of(const Call& call, const Call& buffer) {
  const bool kernels_write = (buffer.number("flags") & CL_MEM_READ_ONLY) == 0;
  return call.number("size") == buffer.number("size") &&
         (call.function == "clEnqueueWriteBuffer" ||
          (call.function == "clEnqueueReadBuffer" && kernels_write));
}

Finding unordered(const Program& program, const Call& later, const Call& earlier) {
  return {Kind::data_race,
          "queues_not_ordered",
          program.locate(later),
          cat("This ", later.function, " may start before the ", earlier.function, " in line ",
              program.locate(earlier).line, " has finished with the same buffer."),
          {"They are on different queues, and only events order those. Put the earlier command's "
           "event in this one's wait list."}};
}

}  // namespace

Findings find_unordered_commands(const Program& program, const Trace& trace) {
  if (trace.first_successful("clCreateUserEvent") != nullptr) {
    return {};  // The host can order anything through one, unseen.
  }
  std::map<const Call*, std::map<std::uint64_t, const Call*>> arguments;  // By kernel and index.
  std::map<const Call*, const Call*> last_launch, last_copy;              // By buffer.
  for (const Call& call : trace.calls) {
    std::vector<const Call*> rivals;
    const Call* object = call.succeeded() ? trace.maker(call) : nullptr;
    if (object == nullptr) {
      continue;
    }
    if (call.function == "clSetKernelArg") {
      arguments[object][call.number("index")] = trace.maker(call, "value");
    } else if (call.is_launch()) {
      for (const auto& [index, buffer] : arguments[object]) {
        rivals.push_back(last_copy[buffer]);
        last_launch[buffer] = &call;
      }
    } else if (copies_all_of(call, *object)) {
      rivals.push_back(last_launch[object]);
      last_copy[object] = &call;
    }
    for (const Call* rival : rivals) {
      if (rival != nullptr && !follows(call, *rival)) {
        return {unordered(program, call, *rival)};
      }
    }
  }
  return {};
}

}  // namespace tutor
