// The recorder stands between a program and OpenCL: the program's calls of clX go to __wrap_clX.
// It is linked into an exercise with -Wl,--wrap=clX, and preloaded into any other program. The
// build finds the list of these functions by looking for WRAP in this folder.
#pragma once

// Students may use what is newer than OpenCL 1.2, or older.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <dlfcn.h>

#include <cstdint>
#include <functional>
#include <string>

#include "tutor/probes/protocol.hpp"

// The function that the recorder stands in front of.
#define REAL(name)                                                    \
  [] {                                                                \
    static const auto real_function =                                 \
        reinterpret_cast<decltype(&::name)>(dlsym(RTLD_NEXT, #name)); \
    return real_function;                                             \
  }()
// Declared with the driver's own type first, so that a wrong parameter list does not compile.
#define WRAP(result, name)                 \
  extern "C" decltype(name) __wrap_##name; \
  extern "C" result __wrap_##name

namespace tutor::recorder {

// An environment variable as a number; 0 if it is not set.
long setting(const char* name);

long calls_made();
// Whether this thread is inside a call of the program's.
bool is_in_driver();

// The one object of its type. It is never destroyed: a program's static objects may call OpenCL
// after ours would be gone.
template <typename State>
State& lasting() {
  static auto* const instance = new State;
  return *instance;
}

// What one of the clGet*Info calls answers, given the arguments before the size. 0 if it fails.
template <typename Value, typename Ask, typename... Subject>
Value info(Ask ask, Subject... subject) {
  Value value = {};
  ask(subject..., sizeof(Value), &value, nullptr);
  return value;
}

template <typename Ask, typename... Subject>
std::string text_from(Ask ask, Subject... subject) {
  size_t size = 0;
  if (ask(subject..., 0, nullptr, &size) != CL_SUCCESS) {
    return "";
  }
  std::string text(size, '\0');
  ask(subject..., size, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

// These two can be a kernel's arguments.
void note_new_object(cl_mem memory);
void note_new_object(cl_sampler sampler);
inline void note_new_object(const void*) {}

// One OpenCL call of the program.
class Call {
 public:
  explicit Call(const char* function);

  long position() const { return position_; }
  bool is_recorded() const { return position_ <= protocol::most_calls; }

  Call& note(field::Text field, const std::string& value) { return put(field.key, value); }
  Call& note(field::Number field, std::uint64_t value) {
    return put(field.key, std::to_string(value));
  }
  Call& note(field::Number field, const void* handle) {
    return note(field, reinterpret_cast<std::uintptr_t>(handle));
  }
  Call& note(field::Numbers field, const size_t* values, size_t count);
  // A hash of the data, to tell whether what comes back from the device is what went there.
  Call& note_contents(field::Number field, const void* data, size_t size);
  // Puts what is noted on record. Whatever is noted afterwards needs it again.
  void save();

  // Makes a call that returns its status.
  cl_int make(const std::function<cl_int()>& real);

  // Makes a call that returns an object.
  template <typename Real>
  auto create(cl_int* status_out, Real real) {
    decltype(real(status_out)) object = nullptr;
    const cl_int status = make([&] {
      cl_int real_status = CL_SUCCESS;
      object = real(&real_status);
      note(field::made, object);
      note_new_object(object);
      return real_status;
    });
    if (status_out != nullptr) {
      *status_out = status;
    }
    return status == CL_SUCCESS ? object : nullptr;
  }

 private:
  Call& put(const char* key, const std::string& value);

  long position_;
  std::string fields_;
};

// For the clGet*Info family, which a program may call in a tight loop: only failures are recorded.
using Question = std::function<cl_int(size_t room, void* answer, size_t* size)>;
cl_int query(const char* function, size_t room, void* answer, size_t* size, const Question& ask);

// Asks the driver, with the wrapper's own `room`, `answer` and `size` after the subject.
#define QUERY(name, ...) \
  query(#name, room, answer, size, [&](auto... rest) { return REAL(name)(__VA_ARGS__, rest...); })

}  // namespace tutor::recorder
