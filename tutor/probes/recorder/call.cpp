#include "tutor/probes/recorder/call.hpp"

#include <execinfo.h>
#include <link.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>
#include <utility>

#include "tutor/probes/recorder/files.hpp"

namespace tutor::recorder {
namespace {

// The program may change its environment, and a signal handler must not allocate.
std::array<char, PATH_MAX> trace_path, executable_path;

thread_local bool is_inside_call = false;

struct Stack {
  std::array<void*, 48> frames = {};
  int depth = backtrace(frames.data(), frames.size());
};

using FramesText = std::array<char, 4096>;

// An address, as the file that holds its code has it.
struct Frame {
  std::uintptr_t address;
  const char* file = nullptr;  // Empty for the executable.
};

Frame frame_of(const void* address) {
  Frame frame = {reinterpret_cast<std::uintptr_t>(address)};
  const auto look = [](dl_phdr_info* loaded, size_t, void* data) {
    Frame& wanted = *static_cast<Frame*>(data);
    for (int i = 0; i < loaded->dlpi_phnum; ++i) {
      const ElfW(Phdr)& segment = loaded->dlpi_phdr[i];
      if (segment.p_type == PT_LOAD &&
          wanted.address - loaded->dlpi_addr - segment.p_vaddr < segment.p_memsz) {
        wanted = {wanted.address - loaded->dlpi_addr, loaded->dlpi_name};
        return 1;
      }
    }
    return 0;
  };
  dl_iterate_phdr(look, &frame);
  return frame;
}

// What field::frames holds. An exercise's own code is all in its executable. Allocates nothing.
FramesText frames_text(const Stack& stack) {
  const char* recorders_file = frame_of(&trace_path).file;
  FramesText text = {};
  size_t used = 0;
  for (int i = 0; i < stack.depth && used < text.size(); ++i) {
    // A return address can belong to the next line; the byte before it is the call's own.
    const Frame frame = frame_of(static_cast<const char*>(stack.frames[i]) - 1);
    if (frame.file != nullptr && (frame.file == recorders_file) != is_observing()) {
      used += std::snprintf(&text[used], text.size() - used, "%#zx %s;", frame.address,
                            *frame.file != '\0' ? frame.file : executable_path.data());
    }
  }
  return text;
}

void note_stack(Call& call) {
  static std::mutex mutex;
  static auto* const seen = new std::set<size_t>;  // Never destroyed: calls come until the end.
  const Stack stack;
  const size_t hash = protocol::contents_hash(stack.frames.data(), sizeof(stack.frames));
  call.note(field::stack, hash);
  const std::lock_guard lock(mutex);
  if (seen->insert(hash).second) {
    call.note(field::frames, frames_text(stack).data());
  }
}

void record_crash(int signal) {
  std::array<char, sizeof(FramesText) + 100> line = {};
  const auto position = static_cast<size_t>(add_to(shared_state().calls_begun, 1));
  std::snprintf(line.data(), line.size(), "%zu\t%s=%s\t%s=%zu\t%s=%s\n", position,
                field::function.key, protocol::crash, field::stack.key, position, field::frames.key,
                frames_text(Stack()).data());
  append_to_file(trace_path.data(), line.data());
  std::raise(signal);  // SA_RESETHAND has put the default action back.
}

void catch_crashes() {
  frames_text(Stack());  // The first backtrace loads a library, which a signal handler must not.
  static std::array<char, 1 << 16> spare_stack;  // For when the crash is a stack overflow.
  const stack_t stack = {spare_stack.data(), 0, spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_handler = record_crash;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
    struct sigaction earlier = {};
    if (sigaction(signal, nullptr, &earlier) == 0 && earlier.sa_handler == SIG_DFL) {
      sigaction(signal, &action, nullptr);
    }
  }
}

bool prepare_recording() {
  const char* path = std::getenv(protocol::trace);
  std::snprintf(trace_path.data(), trace_path.size(), "%s", path != nullptr ? path : "/dev/null");
  if (!is_observing()) {
    append_to_file(trace_path.data(), "");  // That an exercise makes no call is on record too.
  } else if (readlink("/proc/self/exe", executable_path.data(), executable_path.size() - 1) < 0) {
    executable_path = {};
  }
  catch_crashes();
  return true;
}

// Before the program's own static objects, whose constructors may call OpenCL. A library's may
// come earlier still.
__attribute__((constructor(101))) void start_recording() {
  [[maybe_unused]] static const bool is_started = prepare_recording();
}

// Hashing must not slow a program that moves data without end.
bool may_hash(size_t size) {
  static std::atomic<size_t> hashed = 0;
  return is_observing() ? (hashed += size) <= size_t{4} << 30 : size <= size_t{8} << 20;
}

}  // namespace

long setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::atol(value) : 0;
}

long calls_made() {
  return static_cast<long>(add_to(shared_state().calls_begun, 0));
}

bool is_in_driver() {
  return is_inside_call;
}

Call::Call(const char* function)
    : position_(static_cast<long>(add_to(shared_state().calls_begun, 1))) {
  start_recording();
  if (is_recorded()) {
    note_stack(note(field::function, function));
  }
}

Call& Call::put(const char* key, const std::string& value) {
  fields_.append("\t").append(key).append("=");
  for (const char letter : value) {
    fields_ += letter == '\n'   ? "\\n"
               : letter == '\t' ? "\\t"
               : letter == '\\' ? "\\\\"
                                : std::string(1, letter);
  }
  return *this;
}

Call& Call::note(field::Numbers field, const size_t* values, size_t count) {
  std::string list;
  for (size_t i = 0; values != nullptr && i < count; ++i) {
    list += std::to_string(values[i]) + ",";
  }
  return put(field.key, list);
}

Call& Call::note_contents(field::Number field, const void* data, size_t size) {
  if (data == nullptr || !is_recorded() || !may_hash(size)) {
    return *this;
  }
  return note(field, protocol::contents_hash(data, size));
}

void Call::save() {
  if (is_recorded()) {
    append_to_file(trace_path.data(), std::to_string(position_) + fields_ + "\n");
  }
  fields_.clear();
}

cl_int Call::make(const std::function<cl_int()>& real) {
  save();
  const bool was_inside = std::exchange(is_inside_call, true);
  cl_int status = real();
  is_inside_call = was_inside;
  if (position_ == setting(protocol::failing_call)) {
    status = CL_OUT_OF_HOST_MEMORY;  // Any call may return this one.
  }
  note(field::status, status).save();
  return status;
}

cl_int query(const char* function, size_t room, void* answer, size_t* size, const Question& ask) {
  const cl_int status = ask(room, answer, size);
  if (status != CL_SUCCESS) {
    size_t needed = 0;
    ask(0, nullptr, &needed);
    Call(function)
        .note(field::size, room)
        .note(field::needed, needed)
        .note(field::status, status)
        .save();
  }
  return status;
}

}  // namespace tutor::recorder
