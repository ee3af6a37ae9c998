// Notes the files that a program reads, and keeps a copy of each that it is about to change, so
// that the tutor can undo a simulated run. It works where the library is preloaded.
#include <fcntl.h>

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <mutex>

#include "tutor/probes/simulator/original.hpp"
#include "tutor/probes/simulator/protocol.hpp"

namespace tutor::simulator {
namespace {

namespace fs = std::filesystem;

enum class Use { reads, changes, has_created };

void enter(const fs::path& journal, const fs::path& file, Use use) {
  const auto entry = [&](const char* list) { return journal / list / file.relative_path(); };
  const bool exists = use != Use::has_created && fs::exists(file);
  const char* list = use == Use::reads ? read_files : exists ? changed_files : created_files;
  if (fs::exists(entry(changed_files)) || fs::exists(entry(created_files)) ||
      (exists ? !fs::is_regular_file(file) : use == Use::reads)) {
    return;
  }
  fs::create_directories(entry(list).parent_path());
  if (list == changed_files) {
    fs::copy_file(file, entry(list));
    fs::last_write_time(entry(list), fs::last_write_time(file));
  } else {
    std::ofstream(entry(list)).flush();
  }
}

// False if the file must be left alone, because no copy of it could be kept.
bool note(int folder, const char* name, Use use) {
  static std::mutex mutex;
  thread_local bool is_noting = false;  // The journal opens files too.
  const char* journal = std::getenv(journal_variable);
  if (journal == nullptr || name == nullptr || is_noting) {
    return true;
  }
  const std::lock_guard lock(mutex);
  is_noting = true;
  bool noted = true;
  try {
    const fs::path base = folder == AT_FDCWD ? fs::current_path()
                                             : fs::path("/proc/self/fd") / std::to_string(folder);
    std::error_code no_path;  // As for /dev/stdout when it is a pipe.
    const fs::path file = fs::weakly_canonical(base / name, no_path);
    if (!no_path) {
      enter(journal, file, use);
    }
  } catch (const fs::filesystem_error& failure) {
    errno = failure.code().value();
    noted = use == Use::reads;
  }
  is_noting = false;
  return noted;
}

bool may_change(const char* name, int folder = AT_FDCWD) {
  return note(folder, name, Use::changes);
}

bool may_open(int folder, const char* name, int flags) {
  const bool writes = (flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) != 0;
  return note(folder, name, writes ? Use::changes : Use::reads);
}

bool may_open(const char* name, const char* mode) {
  return may_open(AT_FDCWD, name, std::strpbrk(mode, "wa+") != nullptr ? O_WRONLY : O_RDONLY);
}

int created(int descriptor, const char* name) {
  if (descriptor >= 0) {
    note(AT_FDCWD, name, Use::has_created);
  }
  return descriptor;
}

// Each is defined under a name of ours, as the system's headers may have the real one inline.
#define STAND_IN(Result, name, ...)                                               \
  __attribute__((visibility("default"))) Result name(__VA_ARGS__) __asm__(#name); \
  Result name(__VA_ARGS__)

// Only a call that may create the file passes its mode.
#define OPEN_WITH_MODE(call, folder, ...)                                          \
  va_list rest;                                                                    \
  va_start(rest, flags);                                                           \
  const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE; \
  const mode_t mode = creates ? va_arg(rest, mode_t) : 0;                          \
  va_end(rest);                                                                    \
  return may_open(folder, path, flags) ? ORIGINAL(call)(__VA_ARGS__, flags, mode) : -1

// The C library has these twice, once with 64 after the name.
#define STAND_INS(open, openat, open_2, creat, truncate, fopen, freopen, mkstemp)  \
  STAND_IN(int, open, const char* path, int flags, ...) {                          \
    OPEN_WITH_MODE(open, AT_FDCWD, path);                                          \
  }                                                                                \
  STAND_IN(int, openat, int folder, const char* path, int flags, ...) {            \
    OPEN_WITH_MODE(openat, folder, folder, path);                                  \
  }                                                                                \
  STAND_IN(int, open_2, const char* path, int flags) {                             \
    return may_open(AT_FDCWD, path, flags) ? ORIGINAL(open_2)(path, flags) : -1;   \
  }                                                                                \
  STAND_IN(int, creat, const char* path, mode_t mode) {                            \
    return may_change(path) ? ORIGINAL(creat)(path, mode) : -1;                    \
  }                                                                                \
  STAND_IN(int, truncate, const char* path, off_t size) {                          \
    return may_change(path) ? ORIGINAL(truncate)(path, size) : -1;                 \
  }                                                                                \
  STAND_IN(FILE*, fopen, const char* path, const char* mode) {                     \
    return may_open(path, mode) ? ORIGINAL(fopen)(path, mode) : nullptr;           \
  }                                                                                \
  STAND_IN(FILE*, freopen, const char* path, const char* mode, FILE* stream) {     \
    return may_open(path, mode) ? ORIGINAL(freopen)(path, mode, stream) : nullptr; \
  }                                                                                \
  STAND_IN(int, mkstemp, char* path) {                                             \
    return created(ORIGINAL(mkstemp)(path), path);                                 \
  }

}  // namespace

namespace stand_ins {

STAND_INS(open, openat, __open_2, creat, truncate, fopen, freopen, mkstemp)
STAND_INS(open64, openat64, __open64_2, creat64, truncate64, fopen64, freopen64, mkstemp64)

STAND_IN(int, remove, const char* path) {
  return may_change(path) ? ORIGINAL(remove)(path) : -1;
}

STAND_IN(int, unlink, const char* path) {
  return may_change(path) ? ORIGINAL(unlink)(path) : -1;
}

STAND_IN(int, unlinkat, int folder, const char* path, int flags) {
  return may_change(path, folder) ? ORIGINAL(unlinkat)(folder, path, flags) : -1;
}

STAND_IN(int, rename, const char* from, const char* to) {
  return may_change(from) && may_change(to) ? ORIGINAL(rename)(from, to) : -1;
}

STAND_IN(int, renameat, int from_folder, const char* from, int to_folder, const char* to) {
  return may_change(from, from_folder) && may_change(to, to_folder)
             ? ORIGINAL(renameat)(from_folder, from, to_folder, to)
             : -1;
}

STAND_IN(int, renameat2, int from_folder, const char* from, int to_folder, const char* to,
         unsigned flags) {
  return may_change(from, from_folder) && may_change(to, to_folder)
             ? ORIGINAL(renameat2)(from_folder, from, to_folder, to, flags)
             : -1;
}

}  // namespace stand_ins
}  // namespace tutor::simulator
