#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

bool launched_code_has(const Trace& trace, const std::string& word) {
  return trace.any([&](const Call& call) {
    return call.is_launch() && contains(code_only(trace.source_of(call)), word);
  });
}

}  // namespace

bool passes_an_image(const Trace& trace) {
  return trace.any([&](const Call& call) {
    const Call* value =
        call.function == "clSetKernelArg" ? trace.maker(call, field::value) : nullptr;
    return value != nullptr && value->makes_image() && trace.any([&](const Call& launch) {
      return launch.is_launch() && launch.get(field::object) == call.get(field::object);
    });
  });
}

bool may_use_local_memory(const Trace& trace) {
  // Not every driver counts a kernel's own __local arrays: PoCL 5 reports none.
  if (launched_code_has(trace, "local ") && launched_code_has(trace, "barrier")) {
    return true;
  }
  constexpr std::uint64_t drivers_own_bytes = 16;  // Some report a few for a kernel that has none.
  return trace.any([](const Call& call) {
    const bool is_local_argument = call.function == "clSetKernelArg" &&
                                   call.get(field::pointer) == 0 &&
                                   call.get(field::size) > drivers_own_bytes;
    return is_local_argument || call.get(field::local_bytes) > drivers_own_bytes;
  });
}

}  // namespace tutor
