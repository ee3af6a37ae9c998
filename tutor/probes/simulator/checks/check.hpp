// What the checks have in common. Each is a plugin that knows no other.
#pragma once

#include <memory>

#include "tutor/probes/simulator/channel.hpp"
#include "tutor/probes/simulator/llvm.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {

using oclgrind::Memory;
using oclgrind::TypedValue;
using oclgrind::WorkGroup;
using oclgrind::WorkItem;

class Check : public oclgrind::Plugin {
 public:
  using Plugin::Plugin;

  bool isThreadSafe() const override { return false; }
  void kernelBegin(const oclgrind::KernelInvocation* invocation) override;

  // Atomics and a work-group's copies are accesses like any other.
  void memoryLoad(const Memory* memory, const WorkItem* item, size_t address, size_t size) final;
  void memoryLoad(const Memory* memory, const WorkGroup* group, size_t address, size_t size) final;
  void memoryStore(const Memory* memory, const WorkItem* item, size_t address, size_t size,
                   const uint8_t* data) final;
  void memoryStore(const Memory* memory, const WorkGroup* group, size_t address, size_t size,
                   const uint8_t* data) final;
  void memoryAtomicLoad(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp op,
                        size_t address, size_t size) final;
  void memoryAtomicStore(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp op,
                         size_t address, size_t size) final;

 protected:
  struct MemoryAccess {
    const Memory* memory;
    const WorkItem* item;  // Null in a work-group's copy.
    size_t address, size;
    bool writes, is_atomic;
    const uint8_t* stored = nullptr;  // By a plain store.

    bool is_in(oclgrind::AddressSpace space) const { return memory->getAddressSpace() == space; }
    Value instruction() const {
      return item != nullptr ? as_value(item->getCurrentInstruction()) : nullptr;
    }
    ItemId item_id() const {
      const oclgrind::Size3 id = item != nullptr ? item->getGlobalID() : oclgrind::Size3(0, 0, 0);
      return {id.x, id.y, id.z};
    }
  };
  // Only for valid addresses: Oclgrind reports the others.
  virtual void accessed(const MemoryAccess&) {}

  // In the launch under way, at an instruction if one is given.
  Site site(Value instruction = nullptr) const;
  // Of a work-item at an instruction, or without one of a work-group's copy.
  Access describe(const ItemId& id, Value instruction) const;
  std::uint64_t launch() const { return launch_; }

 private:
  void pass_on(const MemoryAccess& access);

  std::string kernel_;
  std::uint64_t launch_ = 0;
};

using MakeCheck = std::unique_ptr<oclgrind::Plugin>(const oclgrind::Context* context);
MakeCheck make_stepper, make_budget, make_logger, make_fence_check, make_image_sampler_check,
    make_footprints, make_race_check, make_flag_check, make_arithmetic_check, make_garbage,
    make_data_flow_tracker, make_trial_keeper, make_wait_check, make_scheduler;

}  // namespace tutor::simulator
