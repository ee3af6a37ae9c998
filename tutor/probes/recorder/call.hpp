// The recorder is linked into a student's program with -Wl,--wrap=clX, which sends its calls of clX
// to __wrap_clX and leaves the driver's under the name __real_clX. The build finds the list of
// wrapped functions by looking for WRAP in this folder.
#pragma once

// Students may use what is newer than OpenCL 1.2, or older.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <cstdint>
#include <functional>
#include <string>

#include "tutor/probes/protocol.hpp"

#define REAL(name) extern "C" decltype(name) __real_##name
// Declared with the driver's own type first, so that a wrong parameter list does not compile.
#define WRAP(result, name)                 \
  extern "C" decltype(name) __real_##name; \
  extern "C" decltype(name) __wrap_##name; \
  extern "C" result __wrap_##name

namespace tutor::recorder {

// An environment variable as a number; 0 if it is not set.
long setting(const char* name);

long calls_made();

// One OpenCL call of the program.
class Call {
 public:
  explicit Call(const char* function);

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
      return real_status;
    });
    if (status_out != nullptr) {
      *status_out = status;
    }
    return status == CL_SUCCESS ? object : nullptr;
  }

 private:
  Call& put(const char* key, const std::string& value);

  long number_;
  std::string fields_;
};

// For the clGet*Info family, which a program may call in a tight loop: only failures are recorded.
using Question = std::function<cl_int(size_t room, void* answer, size_t* size)>;
cl_int query(const char* function, size_t room, void* answer, size_t* size, const Question& ask);

// Asks the driver, with the wrapper's own `room`, `answer` and `size` after the subject.
#define QUERY(name, ...)           \
  query(#name, room, answer, size, \
        [&](auto... rest) { return __real_##name(__VA_ARGS__, rest...); })

}  // namespace tutor::recorder
