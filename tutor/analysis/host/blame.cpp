#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/host/host.hpp"

namespace tutor {
namespace {

// Whether the program got what it had asked for another way: on another type of device, with
// smaller groups, or in another format.
bool is_made_good(const Trace& trace, const Call& failed) {
  constexpr std::uint64_t access = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
  const bool seeks_device = failed.status() == CL_DEVICE_NOT_FOUND;
  return trace.any([&](const Call& later) {
    const auto same = [&](auto field) { return later.get(field) == failed.get(field); };
    const bool asks_the_same =
        later.function == failed.function && same(field::object) && same(field::index) &&
        same(field::offset) && same(field::size) && same(field::extent) &&
        (later.get(field::flags) & access) == (failed.get(field::flags) & access);
    return later.position > failed.position && later.succeeded() &&
           (asks_the_same || (seeks_device && starts_with(later.function, "clCreateContext")));
  });
}

// A buffer's handle passed in place of its address.
std::optional<Finding> find_stray_handle(const Trace& trace) {
  const Call* stray = trace.first([&](const Call& call) {
    const Call* made = call.function == "clSetKernelArg" && call.get(field::size) == sizeof(void*)
                           ? trace.maker(call, field::pointer)
                           : nullptr;
    // A variable on the heap can lie where a released object did. It then holds a handle.
    return made != nullptr && made->has(field::flags) && trace.maker(call, field::value) == nullptr;
  });
  if (stray == nullptr) {
    return std::nullopt;
  }
  return Finding{
      Kind::api_error, Cause::argument_value, stray->where,
      cat("clSetKernelArg is given the cl_mem itself for ", trace.parameter(*stray).title(),
          ". It needs the variable's address: put & before it.")};
}

}  // namespace

const Call* call_to_blame(const Trace& trace) {
  const Call* command = trace.first([&](const Call& call) {
    return call.failed() && !call.is_question() && !is_made_good(trace, call);
  });
  // A question may fail harmlessly. It is to blame only if the program stopped there.
  return command != nullptr ? command : trace.first([&](const Call& call) {
    return call.failed() && call.is_question() && !trace.any([&](const Call& later) {
      return later.position > call.position && !later.is_release();
    });
  });
}

Findings find_failed_call(const Record& run) {
  if (const std::optional<Finding> stray = find_stray_handle(run.trace)) {
    return {*stray};
  }
  if (Findings unsuited = find_unsuited_argument(run.trace); !unsuited.empty()) {
    return unsuited;
  }
  const Call* failed = call_to_blame(run.trace);
  if (failed == nullptr) {
    return {};
  }
  if (failed->status() == CL_BUILD_PROGRAM_FAILURE ||
      failed->status() == CL_COMPILE_PROGRAM_FAILURE) {
    return explain_kernel_build_error(run, *failed);
  }
  if (const std::optional<Finding> cut = failed->status() == CL_INVALID_KERNEL_NAME
                                             ? find_cut_source(run, *failed)
                                             : std::nullopt) {
    return {*cut};
  }
  // Using a released object can fail in many ways, and the release is the one to fix.
  const Findings misuse = find_use_after_release(run.trace);
  return misuse.empty() ? Findings{explain_failed_call(run.trace, *failed)} : misuse;
}

}  // namespace tutor
