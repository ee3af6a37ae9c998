#include "tutor/judging/blame.hpp"

#include "common/opencl.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

// Whether the program got what it had asked for another way: on another type of device, with
// smaller groups, or in another format.
bool is_made_good(const Trace& trace, const Call& failed) {
  constexpr std::uint64_t access = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
  const bool seeks_device = failed.status() == CL_DEVICE_NOT_FOUND;
  return trace.first([&](const Call& later) {
    const auto same = [&](const char* key) { return later.text(key) == failed.text(key); };
    const bool asks_the_same =
        later.function == failed.function && same("object") && same("index") && same("offset") &&
        same("size") && same("extent") &&
        (later.number("flags") & access) == (failed.number("flags") & access);
    return later.position > failed.position && later.succeeded() &&
           (asks_the_same || (seeks_device && starts_with(later.function, "clCreateContext")));
  }) != nullptr;
}

}  // namespace

const Call* call_to_blame(const Trace& trace) {
  const Call* command = trace.first([&](const Call& call) {
    return call.failed() && !call.is_question() && !is_made_good(trace, call);
  });
  // A question may fail harmlessly. It is to blame only if the program stopped there.
  return command != nullptr ? command : trace.first([&](const Call& call) {
    return call.failed() && call.is_question() && trace.first([&](const Call& later) {
      return later.position > call.position && !later.is_release();
    }) == nullptr;
  });
}

}  // namespace tutor
