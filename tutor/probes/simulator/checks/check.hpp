// What the checks have in common. Each is a plugin that knows no other.
#pragma once

#include <memory>

#include "tutor/probes/simulator/llvm.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"
#include "tutor/probes/simulator/sightings.hpp"

namespace tutor::simulator {

using oclgrind::Memory;
using oclgrind::TypedValue;
using oclgrind::WorkGroup;
using oclgrind::WorkItem;

class Check : public oclgrind::Plugin {
 public:
  using Plugin::Plugin;

  static void report(const Sighting& sighting);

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
  struct Access {
    const Memory* memory;
    const WorkItem* item;  // Null in a work-group's copy.
    size_t address, size;
    bool writes, is_atomic;

    bool is_in(oclgrind::AddressSpace space) const { return memory->getAddressSpace() == space; }
  };
  // Only for valid addresses: Oclgrind reports the others.
  virtual void accessed(const Access&) {}

  // In the launch under way, at an instruction if one is given.
  Sighting sighting(Sight what, Value instruction = nullptr) const;

 private:
  void pass_on(const Access& access);

  std::string kernel_;
  std::uint64_t launch_ = 0;
};

using MakeCheck = std::unique_ptr<oclgrind::Plugin>(const oclgrind::Context* context);
MakeCheck make_logbook, make_fence_check, make_sampler_check, make_footprints, make_garbage,
    make_follower, make_abridger, make_race_window, make_stepper;

}  // namespace tutor::simulator
