// Where the recorder is preloaded, it stands in front of a few of the C library's functions too.
// Each is defined under a name of ours, as the system's headers may have the real one inline.
#include <fcntl.h>

#include <cstdio>
#include <cstring>

#include "tutor/probes/recorder/call.hpp"
#include "tutor/probes/recorder/files.hpp"

namespace tutor::recorder {
namespace {

thread_local bool is_noting = false;  // To note a file takes memory, and an allocator may open one.

void note_reading(bool is_read, const char* path) {
  if (is_read && !is_in_driver() && !is_noting) {
    is_noting = true;
    note_opened(path);
    is_noting = false;
  }
}

}  // namespace

// Linux passes the mode, which is optional, as it would a fixed argument.
#define STAND_IN_FOR_OPEN(name)                                            \
  int own_##name(const char* path, int flags, mode_t mode) __asm__(#name); \
  int own_##name(const char* path, int flags, mode_t mode) {               \
    const int file = REAL(name)(path, flags, mode);                        \
    note_reading(file >= 0 && (flags & O_ACCMODE) != O_WRONLY, path);      \
    return file;                                                           \
  }

#define STAND_IN_FOR_FOPEN(name)                                       \
  FILE* own_##name(const char* path, const char* mode) __asm__(#name); \
  FILE* own_##name(const char* path, const char* mode) {               \
    FILE* file = REAL(name)(path, mode);                               \
    note_reading(file != nullptr && mode[0] == 'r', path);             \
    return file;                                                       \
  }

STAND_IN_FOR_OPEN(open)
STAND_IN_FOR_OPEN(open64)
STAND_IN_FOR_FOPEN(fopen)
STAND_IN_FOR_FOPEN(fopen64)

// A program that loads OpenCL by itself gets this library, in which dlsym also finds the rest of
// the loader's functions. dlopen goes by its caller's search path, so this must be a tail call.
void* own_dlopen(const char* name, int flags) __asm__("dlopen");
void* own_dlopen(const char* name, int flags) {
  static Dl_info own = {};
  const char* last_part = name != nullptr ? basename(name) : "";
  const bool is_loader = std::strncmp(last_part, "libOpenCL.so", std::strlen("libOpenCL.so")) == 0;
  const bool is_redirected = is_loader && !is_in_driver() && dladdr(&own, &own) != 0;
  return REAL(dlopen)(is_redirected ? own.dli_fname : name, flags);
}

}  // namespace tutor::recorder
