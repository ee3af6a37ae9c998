// Data that is not moved, and work that is not launched.
#include <algorithm>

#include "tutor/analysis/host/host.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

size_t count_calls(const Trace& trace, const std::function<bool(const Call&)>& matches) {
  return std::count_if(trace.calls.begin(), trace.calls.end(), matches);
}

// The only call of this function on some buffer, if it moves less than the buffer holds.
const Call* partial_transfer(const Trace& trace, const std::string& function) {
  return trace.first([&](const Call& call) {
    const Call* buffer = call.function == function ? trace.maker(call) : nullptr;
    return buffer != nullptr && call.get(field::size) < buffer->get(field::size) &&
           count_calls(trace, [&](const Call& other) {
             return other.function == function &&
                    other.get(field::object) == call.get(field::object);
           }) == 1;
  });
}

std::string shortfall(const Trace& trace, const Call& transfer) {
  return cat("This ", transfer.function, " moves ", transfer.get(field::size), " of the buffer's ",
             trace.maker(transfer)->get(field::size),
             " bytes. Its size counts bytes, not elements.");
}

}  // namespace

std::optional<HostCause> find_missing_step(const Trace& trace) {
  const Call* launch = trace.last_launch();
  if (launch == nullptr) {
    return HostCause{Cause::not_launched, "No kernel is launched. Call clEnqueueNDRangeKernel."};
  }
  const Call* download = trace.first([](const Call& call) { return call.is_download(); });
  if (download == nullptr) {
    return HostCause{Cause::not_read_back,
                     "The result stays on the device: nothing reads it back after this launch.",
                     launch};
  }
  if (!trace.any([&](const Call& call) {
        return call.is_download() && call.position > launch->position;
      })) {
    return HostCause{Cause::read_before_launch, "The result is read before the kernel is launched.",
                     download};
  }
  return std::nullopt;
}

std::optional<HostCause> find_missing_upload(const Trace& trace) {
  if (const Call* write = partial_transfer(trace, "clEnqueueWriteBuffer");
      write != nullptr && !trace.pads_data()) {
    return HostCause{Cause::upload_too_small, shortfall(trace, *write), write};
  }
  const Call* empty = trace.first([&](const Call& made) {
    const auto fills_it = [&](const Call& call) {
      return starts_with(call.function, "clEnqueue") && !call.is_download() &&
             call.get(field::object) == made.get(field::made) &&
             call.position < trace.last_launch()->position;
    };
    return (made.get(field::flags) & CL_MEM_READ_ONLY) != 0 && made.has(field::pointer) &&
           made.get(field::pointer) == 0 && !trace.any(fills_it);
  });
  return empty != nullptr ? std::optional<HostCause>(
                                {Cause::not_uploaded,
                                 "The kernel reads the memory made here, but nothing is written "
                                 "to it before the launch.",
                                 empty})
                          : std::nullopt;
}

std::optional<HostCause> find_partial_read(const Trace& trace) {
  const Call* read = partial_transfer(trace, "clEnqueueReadBuffer");
  return read != nullptr
             ? std::optional<HostCause>({Cause::read_too_small, shortfall(trace, *read), read})
             : std::nullopt;
}

std::optional<HostCause> find_result_left_behind(const Trace& trace) {
  const auto was_uploaded = [&](const Call& read) {
    return trace.any([&](const Call& call) {
      return call.has(field::uploaded) && call.get(field::uploaded) == read.get(field::downloaded);
    });
  };
  const auto is_read = [](const Call& call) { return call.is_download(); };
  const Call* read = count_calls(trace, is_read) == 1 ? trace.first(is_read) : nullptr;
  const Call* memory = read != nullptr ? trace.maker(*read) : nullptr;
  if (memory == nullptr || !read->has(field::downloaded)) {
    return std::nullopt;
  }
  if ((memory->get(field::flags) & CL_MEM_READ_ONLY) != 0) {
    return HostCause{Cause::wrong_buffer_read,
                     cat("This ", read->function, " fetches the kernel's input. Fetch its output."),
                     read};
  }
  const bool same_layout = trace.any([&](const Call& call) {
    return call.has(field::uploaded) && call.get(field::size) == read->get(field::size);
  });
  if (!same_layout || was_uploaded(*read)) {
    return std::nullopt;
  }
  return HostCause{Cause::result_not_used,
                   "A result is read back here, but it is not what goes into the file.", read};
}

std::optional<HostCause> find_missing_dimension(const Trace& trace) {
  const Call& launch = *trace.last_launch();
  const std::string code = code_only(trace.source_of(launch));
  const bool has_one_kernel = code.find("kernel void") == code.rfind("kernel void");
  if (launch.get(field::dimensions) != 1 || !has_one_kernel ||
      !contains(code, "get_global_id(1)")) {
    return std::nullopt;
  }
  return HostCause{
      Cause::range_is_1d,
      "The kernel asks for get_global_id(1), but this launch has one dimension, so y is always 0.",
      &launch};
}

std::optional<HostCause> find_aliased_arguments(const Trace& trace) {
  std::map<std::uint64_t, Parameter> by_buffer;
  for (const Parameter& parameter : trace.parameters(*trace.last_launch())) {
    const std::uint64_t buffer =
        parameter.is_memory() && parameter.set != nullptr ? parameter.set->get(field::value) : 0;
    if (const auto [first, is_new] = by_buffer.emplace(buffer, parameter); buffer != 0 && !is_new) {
      return HostCause{Cause::aliased_arguments,
                       cat("One buffer is both ", first->second.title(), " and ", parameter.title(),
                           ", so the kernel reads values that it has already overwritten. Give the "
                           "output a buffer of its own."),
                       parameter.set};
    }
  }
  return std::nullopt;
}

}  // namespace tutor
