#include "tutor/probes/recorder/timing.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "tutor/probes/recorder/arguments.hpp"
#include "tutor/probes/recorder/stopwatch.hpp"

namespace tutor::recorder {

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Further commands run once each: a program may launch a kernel for every row.
constexpr int most_replayed = 8;
constexpr size_t longest_burst_ns = 50'000'000;

struct TimingState {
  std::mutex mutex;
  std::map<cl_context, Stopwatch> stopwatches;
  int commands = 0;
  std::atomic<bool> given_up = false;
};

bool is_timing() {
  return setting(protocol::timed_bytes) != 0 && !lasting<TimingState>().given_up;
}

// The contents of the buffers that a kernel may write. An image needs none: a kernel that writes
// one cannot read it.
class Snapshot {
 public:
  Snapshot(const Stopwatch& watch, cl_kernel kernel) : watch_(watch) {
    for (const auto& [index, argument] : arguments_of(kernel)) {
      auto* buffer = static_cast<cl_mem>(argument.handle);
      if (argument.kind == KernelArgument::Kind::memory &&
          info<cl_mem_object_type>(clGetMemObjectInfo, buffer, CL_MEM_TYPE) ==
              CL_MEM_OBJECT_BUFFER &&
          (info<cl_mem_flags>(clGetMemObjectInfo, buffer, CL_MEM_FLAGS) & CL_MEM_READ_ONLY) == 0) {
        const auto bytes = info<size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE);
        cl_mem kept = kept_.emplace_back(watch.make_buffer(bytes), REAL(clReleaseMemObject)).get();
        watch.time(watch.buffer_copy(buffer, kept, bytes));
        restorers_.push_back(watch.buffer_copy(kept, buffer, bytes));
      }
    }
  }

  void restore() const {
    for (const Replayable& restorer : restorers_) {
      watch_.time(restorer);
    }
  }

 private:
  const Stopwatch& watch_;
  std::vector<std::unique_ptr<_cl_mem, decltype(&clReleaseMemObject)>> kept_;
  std::vector<Replayable> restorers_;
};

bool wants_another(size_t rounds, Clock::duration spent) {
  return rounds == 0 || (rounds < 3 && spent < 6s) || (rounds < 50 && spent < 600ms);
}

// `done` says whether the result of the command is in place, should this be cut short.
void replay(const Stopwatch& watch, cl_kernel kernel, const Replayable& command, bool& done) {
  const Snapshot before(watch, kernel);
  size_t last = watch.time(command);  // Not counted: the driver may compile, and map new pages.
  done = true;
  size_t by_kernel = watch.time(watch.kernel_copy);  // Only to size the first burst.
  const Clock::time_point start = Clock::now();
  for (size_t rounds = 0; wants_another(rounds, Clock::now() - start); ++rounds) {
    done = false;
    before.restore();
    // The copies also push what was just restored out of the caches.
    const size_t by_driver = watch.time(watch.driver_copy);
    // A short copy can slip in between another program's turns. As many as last as long as the
    // command cannot, so these show what a busy machine does to it.
    const size_t count =
        std::min<size_t>(std::min(last, longest_burst_ns) / (by_kernel + 1), 99) + 1;
    const size_t in_burst = watch.time(watch.kernel_copy, count) / count;
    // Like the command, this follows a copy kernel. Straight after the driver's copy, a CPU runs
    // it faster than the command ever could.
    by_kernel = watch.time(watch.kernel_copy);
    last = watch.time(command);
    done = true;
    Call(protocol::timed_round)
        .note(field::command, lasting<TimingState>().commands)
        .note(field::time, last)
        .note(field::driver_copy, by_driver)
        .note(field::kernel_copy, by_kernel)
        .note(field::burst_copy, in_burst)
        .save();
  }
}

void wait_for_turn(const Slot& slot) {
  require_success(
      REAL(clEnqueueMarkerWithWaitList)(slot.queue, slot.wait_count, slot.wait_list, nullptr));
  require_success(REAL(clFinish)(slot.queue));
}

const Stopwatch& stopwatch_for(cl_command_queue queue) {
  cl_context context = nullptr;
  clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(context), &context, nullptr);
  return lasting<TimingState>().stopwatches.try_emplace(context, queue).first->second;
}

}  // namespace

cl_int run_timed(const Slot& slot, cl_kernel kernel, const Replayable& command) {
  bool done = false;
  try {
    if (is_timing()) {
      wait_for_turn(slot);
      const std::lock_guard lock(lasting<TimingState>().mutex);
      const Stopwatch& watch = stopwatch_for(slot.queue);
      if (++lasting<TimingState>().commands <= most_replayed) {
        replay(watch, kernel, command, done);
      } else {
        const size_t time = watch.time(command);
        done = true;
        Call(protocol::timed_round)
            .note(field::command, lasting<TimingState>().commands)
            .note(field::time, time)
            .save();
      }
    }
  } catch (const CannotTime&) {
    give_up_timing();  // If the command is at fault, the program now gets its error.
  }
  return done ? REAL(clEnqueueMarkerWithWaitList)(slot.queue, WAITED_AT(slot)) : command(slot);
}

void give_up_timing() {
  if (is_timing()) {
    lasting<TimingState>().given_up = true;
    Call(protocol::timing_given_up).save();
  }
}

}  // namespace tutor::recorder
