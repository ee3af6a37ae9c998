// Oclgrind's race detector keeps some 50 bytes for each byte of a buffer, and clears them after
// every launch. This stands in front of it, and shows it only the start of each buffer.
#include <algorithm>
#include <utility>

#include "tutor/probes/simulator/checks/check.hpp"
#include "tutor/probes/simulator/internals.hpp"

namespace tutor::simulator {
namespace {

using oclgrind::AtomicOp;

class RaceWindow : public oclgrind::Plugin {
 public:
  explicit RaceWindow(const oclgrind::Context* context)
      : Plugin(context), detector_(take_last_plugin(context)) {}

  bool isThreadSafe() const override { return false; }

  void kernelBegin(const oclgrind::KernelInvocation* launch) override {
    detector_->kernelBegin(launch);
    has_run_ = false;
  }
  void kernelEnd(const oclgrind::KernelInvocation* launch) override {
    if (has_run_) {
      detector_->kernelEnd(launch);
    }
  }
  void workGroupBegin(const WorkGroup* group) override {
    detector_->workGroupBegin(group);
    has_run_ = true;
  }
  void workGroupBarrier(const WorkGroup* group, uint32_t flags) override {
    detector_->workGroupBarrier(group, flags);
  }
  void workGroupComplete(const WorkGroup* group) override { detector_->workGroupComplete(group); }

  void memoryAllocated(const Memory* memory, size_t address, size_t size, cl_mem_flags flags,
                       const uint8_t* data) override {
    detector_->memoryAllocated(memory, address, std::min(size, race_window), flags, data);
  }
  void memoryDeallocated(const Memory* memory, size_t address) override {
    detector_->memoryDeallocated(memory, address);
  }

  void memoryLoad(const Memory* memory, const WorkItem* item, size_t at, size_t size) override {
    if (shows(memory, at, size)) {
      detector_->memoryLoad(memory, item, at, size);
    }
  }
  void memoryLoad(const Memory* memory, const WorkGroup* group, size_t at, size_t size) override {
    if (shows(memory, at, size)) {
      detector_->memoryLoad(memory, group, at, size);
    }
  }
  void memoryStore(const Memory* memory, const WorkItem* item, size_t at, size_t size,
                   const uint8_t* data) override {
    if (shows(memory, at, size)) {
      detector_->memoryStore(memory, item, at, size, data);
    }
  }
  void memoryStore(const Memory* memory, const WorkGroup* group, size_t at, size_t size,
                   const uint8_t* data) override {
    if (shows(memory, at, size)) {
      detector_->memoryStore(memory, group, at, size, data);
    }
  }
  void memoryAtomicLoad(const Memory* memory, const WorkItem* item, AtomicOp op, size_t at,
                        size_t size) override {
    if (shows(memory, at, size)) {
      detector_->memoryAtomicLoad(memory, item, op, at, size);
    }
  }
  void memoryAtomicStore(const Memory* memory, const WorkItem* item, AtomicOp op, size_t at,
                         size_t size) override {
    if (shows(memory, at, size)) {
      detector_->memoryAtomicStore(memory, item, op, at, size);
    }
  }

 private:
  bool shows(const Memory* memory, size_t address, size_t size) {
    const bool is_inside = memory->getAddressSpace() != oclgrind::AddrSpaceGlobal ||
                           memory->extractOffset(address) + size <= race_window;
    if (!is_inside && memory->isAddressValid(address, size) && !std::exchange(has_missed_, true)) {
      Check::report({Sight::beyond_race_window});
    }
    return is_inside;
  }

  std::unique_ptr<oclgrind::Plugin> detector_;
  bool has_run_ = false, has_missed_ = false;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_race_window(const oclgrind::Context* context) {
  return std::make_unique<RaceWindow>(context);
}

}  // namespace tutor::simulator
