#include "tutor/judging/output/host_causes.hpp"

#include <algorithm>

#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

using Found = std::optional<HostCause>;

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

Found missing_step(const Trace& trace) {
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

Found missing_upload(const Trace& trace) {
  if (const Call* write = partial_transfer(trace, "clEnqueueWriteBuffer")) {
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
  return empty != nullptr ? Found({Cause::not_uploaded,
                                   "The kernel reads the memory made here, but nothing is written "
                                   "to it before the launch.",
                                   empty})
                          : std::nullopt;
}

// Whether the wrong values are those that `is_reached` leaves out, give or take a lucky few.
bool wrong_just_beyond(const Expected& expected, const Grid& got,
                       const std::function<bool(size_t index)>& is_reached) {
  size_t beyond = 0;
  size_t wrong = 0;
  for (size_t i = 0; i < got.values.size(); ++i) {
    const bool accepted = expected.accepts(got, i);
    if (is_reached(i) && !accepted) {
      return false;
    }
    beyond += !is_reached(i) && expected.tolerance(i) != not_judged ? 1 : 0;
    wrong += accepted ? 0 : 1;
  }
  return 3 * wrong >= 2 * beyond;
}

Found short_read(const Trace& trace, const Expected& expected, const Grid& got) {
  const Call* read = partial_transfer(trace, "clEnqueueReadBuffer");
  // A sequence has no row step, so its buffer may simply be larger than it is.
  if (read == nullptr ||
      (got.shape.size() == 1 && read->get(field::size) >= got.values.size() * sizeof(float))) {
    return std::nullopt;
  }
  const size_t pixels = static_cast<size_t>(got.width) * got.height;
  const size_t pixels_read = pixels * read->get(field::size) / trace.maker(*read)->get(field::size);
  const bool explains =
      wrong_just_beyond(expected, got, [&](size_t i) { return i / got.channels < pixels_read; });
  return explains ? Found({Cause::read_too_small, shortfall(trace, *read), read}) : std::nullopt;
}

// For an output that is just the input.
Found result_left_behind(const Trace& trace) {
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

Found short_range(const Trace& trace, const Expected& expected, const Grid& got) {
  const Call& launch = *trace.last_launch();
  std::vector<std::uint64_t> range = launch.get(field::global);
  const std::string launched = cat("The range is ", sizes_text(range), " work-items");
  const bool is_flat =
      range.size() == 1 && !contains(code_only(trace.source_of(launch)), "get_global_id(1)");
  const bool lacks_dimension = range.size() == 1 && !is_flat;
  range.resize(2, 1);
  const auto covers = [&](size_t index) {
    const Place at = place_of(got, index);
    return static_cast<size_t>(at.x) < range[0] &&
           (is_flat || static_cast<size_t>(at.y) < range[1]);
  };
  // A flat range may count values, or columns.
  const bool explains = wrong_just_beyond(expected, got, covers) ||
                        (is_flat && wrong_just_beyond(expected, got, [&](size_t i) {
                           return i / got.channels < range[0];
                         }));
  if (!explains) {
    return std::nullopt;
  }
  if (lacks_dimension) {
    return HostCause{Cause::range_is_1d,
                     "The kernel asks for get_global_id(1), but this launch has one dimension, so "
                     "y is always 0.",
                     &launch};
  }
  const std::string output = cat(got.width, "x", got.height);
  if (!is_flat && range[0] >= static_cast<size_t>(got.height) &&
      range[1] >= static_cast<size_t>(got.width)) {
    return HostCause{Cause::range_swapped,
                     cat(launched, " for an output of ", output, ". Dimension 0 is the width."),
                     &launch};
  }
  return HostCause{Cause::range_too_small,
                   cat(launched, ", too few for an output of ", output,
                       ". It counts work-items, not groups; round it up, not down."),
                   &launch};
}

}  // namespace

std::optional<HostCause> find_host_cause(const Trace& trace, const Expected& expected,
                                         const Grid& got, bool unwritten, bool unchanged) {
  // With a library's help, as OpenCV's, data moves through calls that are not on record.
  if (!trace.is_whole() || !trace.any([](const Call& call) { return call.has(field::flags); })) {
    return std::nullopt;
  }
  Found found = missing_step(trace);
  found = found || !unwritten ? found : missing_upload(trace);
  found = found || !unchanged ? found : result_left_behind(trace);
  found = found ? found : short_read(trace, expected, got);
  return found ? found : short_range(trace, expected, got);
}

}  // namespace tutor
