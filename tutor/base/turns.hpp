// Lets a run have a device to itself, across threads and processes.
#pragma once

#include "tutor/base/files.hpp"

namespace tutor {

// Waits for a turn at the device, and holds it for as long as it lives. Shared turns overlap each
// other; one that is alone overlaps none, and no turn that is asked for later overtakes it.
class Turn {
 public:
  enum class Kind { shared, alone };

  // `locks` is the folder of those who take turns. If it is empty, nobody does.
  Turn(const fs::path& locks, Kind kind);

 private:
  class Lock {
   public:
    Lock() = default;
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();
    void take(const fs::path& file, int operation);

   private:
    int descriptor_ = -1;
  };

  Lock device_;
};

// Both are the same for all of this user's processes on this machine. The first keeps grading's
// timed runs apart from its other checks. The second is for a GPU's memory, and is taken last.
fs::path machine_locks();
fs::path gpu_locks();

}  // namespace tutor
