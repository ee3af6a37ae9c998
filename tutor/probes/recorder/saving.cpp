#include "tutor/probes/recorder/saving.hpp"

#include <unistd.h>

#include <chrono>
#include <map>
#include <mutex>
#include <thread>

#include "tutor/probes/recorder/arguments.hpp"
#include "tutor/probes/recorder/files.hpp"
#include "tutor/probes/recorder/ordering.hpp"
#include "tutor/probes/recorder/program_texts.hpp"

namespace tutor::recorder {
namespace {

using capture::Omission;

// The bytes that an argument stands for, or several that overlap.
struct Span {
  cl_mem root = nullptr;  // Never a sub-buffer.
  size_t start = 0, end = 0;
  cl_mem_flags flags = 0;
  std::optional<capture::Image> image;

  bool overlaps(const Span& other) const {
    return root == other.root && start < other.end && other.start < end;
  }
};

Span span_of(cl_mem object) {
  const auto type = info<cl_mem_object_type>(clGetMemObjectInfo, object, CL_MEM_TYPE);
  const auto flags = info<cl_mem_flags>(clGetMemObjectInfo, object, CL_MEM_FLAGS);
  if (type == CL_MEM_OBJECT_BUFFER) {
    auto* parent = info<cl_mem>(clGetMemObjectInfo, object, CL_MEM_ASSOCIATED_MEMOBJECT);
    const auto start = info<size_t>(clGetMemObjectInfo, object, CL_MEM_OFFSET);
    return {parent != nullptr ? parent : object, start,
            start + info<size_t>(clGetMemObjectInfo, object, CL_MEM_SIZE), flags};
  }
  const auto side = [&](cl_image_info which) {
    return std::max<size_t>(info<size_t>(clGetImageInfo, object, which), 1);
  };
  const auto format = info<cl_image_format>(clGetImageInfo, object, CL_IMAGE_FORMAT);
  const std::array<size_t, 3> region = {
      side(CL_IMAGE_WIDTH),
      side(type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_HEIGHT),
      side(type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_DEPTH)};
  return {object, 0, packed_image_bytes(object, region.data(), 0, 0), flags,
          capture::Image{type, format.image_channel_order, format.image_channel_data_type, region}};
}

// The others that it overlaps become part of it, and a kernel may do with it what any allows.
void add_span(Span added, std::vector<Span>& spans) {
  const auto others = std::remove_if(spans.begin(), spans.end(), [&](const Span& other) {
    if (!other.overlaps(added)) {
      return false;
    }
    added = {added.root, std::min(added.start, other.start), std::max(added.end, other.end),
             added.flags & other.flags, added.image};
    return true;
  });
  spans.erase(others, spans.end());
  spans.push_back(added);
}

// Fills in the launch's memories and arguments, and says where the memories are.
std::vector<Span> describe_arguments(const KernelArguments& arguments, capture::Launch& launch) {
  std::vector<Span> spans;
  for (const auto& [index, argument] : arguments) {
    if (argument.kind == KernelArgument::Kind::memory) {
      add_span(span_of(static_cast<cl_mem>(argument.handle)), spans);
    }
  }
  for (const Span& span : spans) {
    launch.memories.push_back(
        {span.flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY), span.end - span.start, span.image});
  }
  for (const auto& [index, argument] : arguments) {
    if (argument.kind == KernelArgument::Kind::memory) {
      const Span own = span_of(static_cast<cl_mem>(argument.handle));
      const auto span = std::find_if(spans.begin(), spans.end(),
                                     [&](const Span& any) { return any.overlaps(own); });
      const capture::MemoryArgument part = {static_cast<size_t>(span - spans.begin()),
                                            own.start - span->start, own.end - own.start};
      for (capture::Mapping mapping : mappings_of(static_cast<cl_mem>(argument.handle))) {
        mapping.offset += part.offset;
        launch.memories[part.memory].mappings.push_back(mapping);
      }
      launch.arguments.emplace_back(part);
    } else if (argument.kind == KernelArgument::Kind::sampler) {
      const auto ask = [sampler = static_cast<cl_sampler>(argument.handle)](cl_sampler_info which) {
        return info<cl_uint>(clGetSamplerInfo, sampler, which);
      };
      launch.arguments.emplace_back(capture::SamplerArgument{ask(CL_SAMPLER_NORMALIZED_COORDS),
                                                             ask(CL_SAMPLER_ADDRESSING_MODE),
                                                             ask(CL_SAMPLER_FILTER_MODE)});
    } else {
      launch.arguments.emplace_back(capture::ValueArgument{argument.size, argument.bytes});
    }
  }
  return spans;
}

struct SavedSoFar {
  std::mutex mutex;
  std::map<std::string, std::pair<size_t, size_t>> by_kernel;  // Launches, and bytes.
};

// Counts the launch in, if the limits allow it.
bool is_within_limits(const capture::Launch& launch, size_t size) {
  capture::State& all = shared_state();
  const std::lock_guard lock(lasting<SavedSoFar>().mutex);
  auto& [launches, bytes] = lasting<SavedSoFar>().by_kernel[launch.program + launch.kernel];
  // Half of each limit in all is kept for kernels that have not yet been seen.
  const size_t weight = launches == 0 ? 1 : 2;
  if (launches >= all.limits.kernel_launches ||
      (launches > 0 && bytes + size > all.limits.kernel_bytes) ||
      weight * all.launches_saved >= all.limits.all_launches ||
      weight * (all.bytes_saved + size) > all.limits.all_bytes) {
    return false;
  }
  ++launches;
  bytes += size;
  add_to(all.launches_saved, 1);
  add_to(all.bytes_saved, size);
  return true;
}

// Commands of the recorder's own, of which each waits for the last, and the first for what the
// launch was to wait for.
class Chain {
 public:
  explicit Chain(const Slot& launch)
      : at_(launch),
        context_(info<cl_context>(clGetCommandQueueInfo, launch.queue, CL_QUEUE_CONTEXT)) {}
  ~Chain() { replace_last(nullptr); }
  Chain(const Chain&) = delete;
  Chain& operator=(const Chain&) = delete;

  bool read(const Span& span, char* to) {
    const size_t size = span.end - span.start;
    const std::array<size_t, 3> origin = {};
    const auto flags = info<cl_mem_flags>(clGetMemObjectInfo, span.root, CL_MEM_FLAGS);
    if ((flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)) == 0) {
      return add([&](const Slot& at) {
        return span.image
                   ? REAL(clEnqueueReadImage)(at.queue, span.root, CL_FALSE, origin.data(),
                                              span.image->region.data(), 0, 0, to, WAITED_AT(at))
                   : REAL(clEnqueueReadBuffer)(at.queue, span.root, CL_FALSE, span.start, size, to,
                                               WAITED_AT(at));
      });
    }
    cl_mem copy = REAL(clCreateBuffer)(context_, 0, size, nullptr, nullptr);
    const bool is_copied =
        copy != nullptr && add([&](const Slot& at) {
          return span.image
                     ? REAL(clEnqueueCopyImageToBuffer)(at.queue, span.root, copy, origin.data(),
                                                        span.image->region.data(), 0, WAITED_AT(at))
                     : REAL(clEnqueueCopyBuffer)(at.queue, span.root, copy, span.start, 0, size,
                                                 WAITED_AT(at));
        });
    return read_and_release(copy, size, to) && is_copied;
  }

  // A callback would not do: the launch may crash the process before one is called.
  bool set_mark(char* to) {
    char mark = capture::contents_are_whole;
    return read_and_release(REAL(clCreateBuffer)(context_, CL_MEM_COPY_HOST_PTR, 1, &mark, nullptr),
                            1, to);
  }

  const Slot& end() const { return at_; }

 private:
  bool add(const Replayable& command) {
    cl_event next = nullptr;
    if (command({at_.queue, at_.wait_count, at_.wait_list, &next}) != CL_SUCCESS) {
      return false;
    }
    replace_last(next);
    at_.wait_count = 1;
    at_.wait_list = &last_;
    return true;
  }

  bool read_and_release(cl_mem buffer, size_t size, char* to) {
    if (buffer == nullptr) {
      return false;
    }
    const bool is_enqueued = read({buffer, 0, size}, to);
    REAL(clReleaseMemObject)(buffer);
    return is_enqueued;
  }

  void replace_last(cl_event next) {
    if (last_ != nullptr) {
      REAL(clReleaseEvent)(last_);
    }
    last_ = next;
  }

  Slot at_;
  cl_context context_;
  cl_event last_ = nullptr;
};

// A program that never waits can end before the queue has come to its launches. exit() destroys a
// thread's objects before any static one, so the driver is still whole during this wait.
struct Farewell {
  std::vector<const volatile char*> marks;

  ~Farewell() {
    if (gettid() != getpid()) {
      return;
    }
    add_to(shared_state().exits_begun, 1);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    for (const volatile char* mark : marks) {
      while (*mark != capture::contents_are_whole && !has_user_events() &&
             std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
    }
  }
};

Omission save(cl_kernel kernel, capture::Launch& launch, const std::string& stem, Chain& chain) {
  launch.kernel = text_from(clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
  launch.program = saved_program(info<cl_program>(clGetKernelInfo, kernel, CL_KERNEL_PROGRAM));
  if (launch.program.empty()) {
    return Omission::no_source;
  }
  const KernelArguments arguments = arguments_of(kernel);
  if (arguments.size() != info<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS) ||
      std::any_of(arguments.begin(), arguments.end(), [](const auto& each) {
        return each.second.kind == KernelArgument::Kind::released;
      })) {
    return Omission::unknown_argument;
  }
  const std::vector<Span> spans = describe_arguments(arguments, launch);
  size_t size = 1;
  for (const capture::Memory& memory : launch.memories) {
    size += memory.size;
  }
  if (!is_within_limits(launch, size)) {
    return Omission::limit;
  }
  char* to = map_new_file(stem + capture::contents_ending, size);
  for (const Span& span : spans) {
    to = to != nullptr && chain.read(span, to) ? to + (span.end - span.start) : nullptr;
  }
  const bool is_saved = to != nullptr && chain.set_mark(to) &&
                        append_to_file((stem + capture::launch_ending).c_str(), to_record(launch));
  if (is_saved) {
    thread_local Farewell farewell;
    farewell.marks.push_back(to);
  }
  return is_saved ? Omission::none : Omission::no_room;
}

}  // namespace

cl_int run_saved(Call& call, const Slot& slot, cl_kernel kernel, capture::Launch launch,
                 const Replayable& command) {
  launch.position = call.position();
  const std::string stem = capture_path(std::to_string(launch.position));
  Chain chain(slot);
  call.note(field::omission, static_cast<int>(save(kernel, launch, stem, chain))).save();
  const cl_int status = command(chain.end());
  if (status != CL_SUCCESS) {
    unlink((stem + capture::launch_ending).c_str());
  }
  return status;
}

}  // namespace tutor::recorder
