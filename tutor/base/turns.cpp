#include "tutor/base/turns.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <system_error>
#include <thread>

#include "tutor/base/process.hpp"
#include "tutor/base/text.hpp"

namespace tutor {

FileLock::~FileLock() {
  if (descriptor_ >= 0) {
    flock(descriptor_, LOCK_UN);  // A child that is just starting may hold a copy.
    close(descriptor_);
  }
}

void FileLock::take(const fs::path& file, int operation) {
  descriptor_ = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
  while (descriptor_ < 0 || flock(descriptor_, operation | LOCK_NB) != 0) {
    if (descriptor_ < 0 || errno != EWOULDBLOCK) {
      throw std::system_error(errno, std::generic_category(), "cannot lock " + file.string());
    }
    throw_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

Turn::Turn(const fs::path& locks, Kind kind) {
  if (!locks.empty()) {
    mkdir(locks.c_str(), 0700);
    // Whoever waits for the device holds the door, or shared turns could follow on for ever.
    FileLock door;
    door.take(locks / "door", LOCK_EX);
    device_.take(locks / "device", kind == Kind::alone ? LOCK_EX : LOCK_SH);
  }
}

fs::path machine_locks() {
  // Not under TMPDIR: a cluster gives each job its own.
  return cat("/tmp/cltutor-turns-", getuid());
}

fs::path gpu_locks() {
  return machine_locks().string() + "-gpu";
}

}  // namespace tutor
