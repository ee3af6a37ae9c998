#include "tutor/probes/recorder/files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include "tutor/probes/protocol.hpp"

namespace tutor::recorder {
namespace {

// Not through open(), which the preloaded recorder stands in front of.
int open_own(const char* path, int flags) {
  return static_cast<int>(syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0644));
}

// To pass `ulimit -f` would end the program with a signal.
bool is_allowed_size(size_t size) {
  rlimit limit = {};
  return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur;
}

const std::string& capture_folder() {
  static const char* const given = std::getenv(protocol::capture_folder);
  static const auto* const folder = new std::string(given != nullptr ? given : "");
  return *folder;
}

void* map_and_close(int file, size_t size) {
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  return start != MAP_FAILED ? start : nullptr;
}

capture::State* find_state() {
  void* shared = is_observing()
                     ? map_and_close(open_own(capture_path(capture::state_file).c_str(), O_RDWR),
                                     sizeof(capture::State))
                     : nullptr;
  return shared != nullptr ? static_cast<capture::State*>(shared) : new capture::State;
}

}  // namespace

bool is_observing() {
  return !capture_folder().empty();
}

std::string capture_path(const std::string& name) {
  return capture_folder() + "/" + name;
}

capture::State& shared_state() {
  static capture::State* const state = find_state();
  return *state;
}

bool append_to_file(const char* path, std::string_view bytes) {
  const int programs_error = errno;
  const int file = open_own(path, O_WRONLY | O_CREAT | O_APPEND);
  const bool is_written =
      file >= 0 && is_allowed_size(lseek(file, 0, SEEK_END) + bytes.size()) &&
      write(file, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size());
  close(file);
  add_to(shared_state().writes_lost, is_written ? 0 : 1);
  errno = programs_error;
  return is_written;
}

// The room is taken first, as a store to a page that the disk cannot hold is a crash.
char* map_new_file(const std::string& path, size_t size) {
  const int file = open_own(path.c_str(), O_RDWR | O_CREAT | O_EXCL);
  if (file < 0) {
    return nullptr;
  }
  if (!is_allowed_size(size) || posix_fallocate(file, 0, static_cast<off_t>(size)) != 0) {
    close(file);
    unlink(path.c_str());
    return nullptr;
  }
  return static_cast<char*>(map_and_close(file, size));
}

std::string working_directory() {
  std::array<char, PATH_MAX> folder = {};
  return getcwd(folder.data(), folder.size()) != nullptr ? folder.data() : "";
}

void note_opened(const char* path) {
  constexpr int most_noted = 5000;
  static std::atomic<int> noted = 0;
  if (noted < most_noted && is_observing()) {
    ++noted;
    append_to_file(capture_path(capture::opened_file).c_str(),
                   to_record(*path == '/' ? std::string(path) : working_directory() + "/" + path));
  }
}

}  // namespace tutor::recorder
