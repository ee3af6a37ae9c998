#include "tutor/probes/recorder/call.hpp"

#include <execinfo.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

extern "C" char __executable_start, etext;  // From the linker: the ends of the program's code.

namespace tutor::recorder {
namespace {

constexpr size_t largest_hashed = size_t{8} << 20;

std::atomic<long> calls_so_far = 0;
int trace = -1;

void append(std::string_view line) {
  [[maybe_unused]] const ssize_t written = write(trace, line.data(), line.size());
}

// The callers that lie in the program itself, for addr2line. Allocates nothing.
std::array<char, 512> stack_text() {
  std::array<void*, 64> frames = {};
  const int depth = backtrace(frames.data(), frames.size());
  std::array<char, 512> text = {};
  size_t used = 0;
  for (int i = 0; i < depth && used + 20 < text.size(); ++i) {
    const char* address = static_cast<const char*>(frames[i]);
    if (address >= &__executable_start && address < &etext) {
      // A return address can belong to the next line; the byte before it is the call's own.
      used += std::snprintf(&text[used], 20, "%p,", static_cast<const void*>(address - 1));
    }
  }
  return text;
}

void record_crash(int signal) {
  std::array<char, 600> line = {};
  std::snprintf(line.data(), line.size(), "%ld\t%s=%s\t%s=%s\n", ++calls_so_far,
                field::function.key, protocol::crash, field::stack.key, stack_text().data());
  append(line.data());
  std::raise(signal);  // SA_RESETHAND has put the default action back.
}

// Before the program's own static objects, whose constructors may call OpenCL.
__attribute__((constructor(101))) void start_recording() {
  const char* path = std::getenv(protocol::trace);
  trace =
      open(path != nullptr ? path : "/dev/null", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
  stack_text();  // The first backtrace loads a library, which a signal handler must not.

  static std::array<char, 1 << 16> spare_stack;  // For when the crash is a stack overflow.
  const stack_t stack = {spare_stack.data(), 0, spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_handler = record_crash;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

long setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::atol(value) : 0;
}

long calls_made() {
  return calls_so_far;
}

Call::Call(const char* function) : number_(++calls_so_far) {
  note(field::function, function).note(field::stack, stack_text().data());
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
  if (data == nullptr || size > largest_hashed) {
    return *this;
  }
  return note(field, protocol::contents_hash(data, size));
}

void Call::save() {
  append(std::to_string(number_) + fields_ + "\n");
  fields_.clear();
}

cl_int Call::make(const std::function<cl_int()>& real) {
  save();
  cl_int status = real();
  if (number_ == setting(protocol::failing_call)) {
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
