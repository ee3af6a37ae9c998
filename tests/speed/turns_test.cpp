#include "tutor/base/turns.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "tutor/base/parallel.hpp"

namespace tutor {
namespace {

// Each turn opens the lock files anew, so threads stand in for processes.
TEST(Turns, OneThatIsAloneOverlapsNoOther) {
  const TemporaryFolder locks;
  std::atomic<int> at_work = 0;
  std::atomic<int> overlaps = 0;
  parallel_for(24, 6, [&](size_t job) {
    const bool alone = job % 3 == 0;
    const Turn turn(locks.path(), alone ? Turn::Kind::alone : Turn::Kind::shared);
    const int before = at_work++;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    const int after = --at_work;
    overlaps += alone ? before + after : 0;
  });
  EXPECT_EQ(overlaps, 0);
}

TEST(Turns, SharedOnesDoNotWaitForEachOther) {
  const TemporaryFolder locks;
  const Turn first(locks.path(), Turn::Kind::shared);
  EXPECT_NO_THROW(Turn(locks.path(), Turn::Kind::shared));
}

}  // namespace
}  // namespace tutor
