// Lets a run have a device or a file to itself, across threads and processes.
#pragma once

#include "tutor/base/files.hpp"

namespace tutor {

// A lock on a file that is made for the purpose. It ends with this object, or with the process.
class FileLock {
 public:
  FileLock() = default;
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  // Waits for it. `operation` is flock's LOCK_EX or LOCK_SH. Throws std::system_error.
  void take(const fs::path& file, int operation);

 private:
  int descriptor_ = -1;
};

// Waits for a turn at the device, and holds it for as long as it lives. Shared turns overlap each
// other; one that is alone overlaps none, and no turn that is asked for later overtakes it.
class Turn {
 public:
  enum class Kind { shared, alone };

  // `locks` is the folder of those who take turns. If it is empty, nobody does.
  Turn(const fs::path& locks, Kind kind);

 private:
  FileLock device_;
};

// Both are the same for all of this user's processes on this machine. The first keeps grading's
// timed runs apart from its other checks. The second is for a GPU's memory, and is taken last.
fs::path machine_locks();
fs::path gpu_locks();

}  // namespace tutor
